import { useQuery } from "@tanstack/react-query";
import { useAnalyses } from "../api/catalogue";
import type { Run } from "../api/runs";
import { datasetQuery } from "../api/uploads";
import { questionOf, SIMULATE } from "../whatif/request";

/** The analysis that a run belongs to, and the dataset that it ran on once that has loaded. */
export function useOrigin(run: Run) {
  const analysis = useAnalyses().find(({ name }) => name === run.analysis);
  const id = run.dataset ?? "";
  const { data: dataset } = useQuery({ ...datasetQuery(id), enabled: id !== "" });
  return { analysis, title: focusOf(run) ?? analysis?.title ?? run.analysis, dataset };
}

function focusOf(run: Run): string | undefined {
  const { module, around } = run.parameters;
  if (run.analysis === SIMULATE) return questionOf(run);
  if (around) return `Network around ${around}`;
  return module ? `Network inside ${module}` : undefined;
}
