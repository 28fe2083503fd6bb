import { useMemo, useState } from "react";
import { type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { buildGraph, isDrawable, MOST_EDGES, startingCut } from "./graph";

/** Those of a run's best edges that pass the user's confidence cut. */
export function useGraph(run: Run, loose: string[]) {
  const { rows } = useRows(run.id, "edges", { limit: MOST_EDGES });
  const threshold = thresholdOf(run);
  const edges = useMemo(() => rows.filter((row) => isDrawable(row, threshold)), [rows, threshold]);
  const [cut, setCut] = useState(() => startingCut(edges, threshold));
  const graph = useMemo(() => buildGraph(edges, cut, loose), [edges, cut, loose]);
  return { graph, cut, setCut };
}

export type CutGraph = ReturnType<typeof useGraph>;
