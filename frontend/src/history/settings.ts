import type { Analysis } from "../api/catalogue";
import type { Run, UsedInput } from "../api/runs";
import { fieldsOf, shownValue } from "../forms/fields";
import { heading } from "../ui/format";

const HASH_SHOWN = 8;

/** A line of a run's description. */
export interface Setting {
  label: string;
  text: string;
}

export function settingsOf(run: Run, analysis: Analysis | undefined): Setting[] {
  return fieldsOf(analysis?.parameters ?? {})
    .filter(({ name }) => run.parameters[name] !== null)
    .map((field) => ({ label: field.label, text: shownValue(field, run.parameters[field.name]) }));
}

/** What the user said about how a file is read, such as "Sheet: counts". */
export function overridesOf({ reading }: UsedInput): string[] {
  return Object.entries(reading ?? {})
    .filter(([, value]) => value && value !== "auto")
    .map(([option, value]) => `${heading(option)}: ${value}`);
}

/** An input's files. Each has a label, unless it is the main one. */
export function filesOf({ file, samples, aliases }: UsedInput) {
  return [
    { label: "", ...file },
    ...(samples ? [{ label: "Sample sheet", ...samples }] : []),
    ...(aliases ? [{ label: "Aliases", ...aliases }] : []),
  ];
}

/** With the start of each hash, as two files may share a name. */
export function inputSettings(
  inputs: Record<string, UsedInput>,
  analysis: Analysis | undefined,
): Setting[] {
  return (analysis?.inputs ?? []).flatMap(({ name, label }) => {
    const input = inputs[name];
    if (!input) return [];
    const files = filesOf(input).map((file) => ({
      label: file.label ? `${label}: ${file.label.toLowerCase()}` : label,
      text: input.is_run ? file.name : `${file.name} (${file.sha256.slice(0, HASH_SHOWN)})`,
    }));
    const text = overridesOf(input).join(", ");
    return text ? [...files, { label: `${label}: how it was read`, text }] : files;
  });
}

/** Rows of a label and the two texts. */
export function differing(first: Setting[], second: Setting[]): string[][] {
  const textIn = (settings: Setting[], label: string) =>
    settings.find((one) => one.label === label)?.text ?? "Not set";
  const labels = new Set([...first, ...second].map(({ label }) => label));
  return [...labels]
    .map((label) => [label, textIn(first, label), textIn(second, label)])
    .filter(([, one, other]) => one !== other);
}
