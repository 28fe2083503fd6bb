import type { Analysis } from "../api/catalogue";
import type { Run } from "../api/runs";
import { changedFields, fieldsOf, shownValue } from "../forms/fields";
import { moment } from "../ui/format";
import { questionOf, SIMULATE } from "../whatif/request";

// These are a part of an unnamed run's title.
const IN_TITLE = [
  "module",
  "around",
  "knockout",
  "knockdown",
  "overexpress",
  "add_input",
  "remove_input",
];

export function analysisOf(run: Run, analyses: Analysis[]): Analysis | undefined {
  return analyses.find(({ name }) => name === run.analysis);
}

/** What a run is called unless it has a name. */
export function plainTitle(run: Run, analyses: Analysis[]): string {
  const { module, around } = run.parameters;
  if (run.analysis === SIMULATE) return questionOf(run);
  if (around) return `Network around ${around}${module ? ` in ${module}` : ""}`;
  return module ? `Network inside ${module}` : (analysisOf(run, analyses)?.title ?? run.analysis);
}

/** What sets a run apart from one with the defaults, such as "Number of modules: 6". */
export function particulars(run: Run, analyses: Analysis[]): string[] {
  const analysis = analysisOf(run, analyses);
  if (!analysis) return [];
  const settings = changedFields(fieldsOf(analysis.parameters), run.parameters)
    .filter(({ name }) => !IN_TITLE.includes(name))
    .map((field) => `${field.label}: ${shownValue(field, run.parameters[field.name])}`);
  const inputs = analysis.inputs
    .filter(({ name }) => run.inputs[name] && run.inputs[name] !== run.subject?.id)
    .map(({ name, label }) => `${label}: ${run.input_names[name]}`);
  return [...settings, ...inputs];
}

/** One line that tells a run from the others, for a menu. */
export function fullTitle(run: Run, analyses: Analysis[]): string {
  const what = run.name ? [run.name] : [plainTitle(run, analyses), ...particulars(run, analyses)];
  return [...what, moment(run.created_at)].join(" · ");
}
