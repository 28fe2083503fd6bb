import { useAnalyses } from "../api/catalogue";
import type { Run } from "../api/runs";
import { analysisOf, plainTitle } from "../history/titles";

/** The analysis that a run belongs to, and what to call the run. */
export function useOrigin(run: Run) {
  const analyses = useAnalyses();
  return { analysis: analysisOf(run, analyses), title: run.name || plainTitle(run, analyses) };
}
