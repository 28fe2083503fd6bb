import { useQuery } from "@tanstack/react-query";
import { useAnalyses } from "../api/catalogue";
import type { Run } from "../api/runs";
import { datasetQuery } from "../api/uploads";

/** The analysis that a run belongs to, and the dataset that it ran on once that has loaded. */
export function useOrigin(run: Run) {
  const analysis = useAnalyses().find(({ name }) => name === run.analysis);
  const input = analysis?.inputs.find(({ kind }) => kind === "dataset");
  const id = (input && run.inputs[input.name]) ?? "";
  const { data: dataset } = useQuery({ ...datasetQuery(id), enabled: id !== "" });
  const { module, around } = run.parameters;
  const focus = around ? `Network around ${around}` : module && `Network inside ${module}`;
  return { analysis, title: String(focus || (analysis?.title ?? run.analysis)), dataset };
}
