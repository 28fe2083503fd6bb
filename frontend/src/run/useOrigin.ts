import { useAnalyses } from "../api/catalogue";
import type { Run } from "../api/runs";
import { questionOf, SIMULATE } from "../whatif/request";

/** The analysis that a run belongs to, and what to call the run. */
export function useOrigin(run: Run) {
  const analysis = useAnalyses().find(({ name }) => name === run.analysis);
  return { analysis, title: focusOf(run) ?? analysis?.title ?? run.analysis };
}

function focusOf(run: Run): string | undefined {
  const { module, around } = run.parameters;
  if (run.analysis === SIMULATE) return questionOf(run);
  if (around) return `Network around ${around}`;
  return module ? `Network inside ${module}` : undefined;
}
