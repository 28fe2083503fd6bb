import { useMemo, useState } from "react";
import { type Run, thresholdOf } from "../api/runs";
import { useRows } from "../api/tables";
import { buildGraph, isDrawable, MOST_EDGES, startingCut } from "./graph";

const NONE: string[] = [];

/**
 * Those of a run's best edges that pass the user's confidence cut. `loose` nodes are drawn even
 * without an edge. If there are `centres`, only their weak edges are of interest.
 */
export function useGraph(run: Run, loose = NONE, centres = NONE) {
  const { rows } = useRows(run.id, "edges", { limit: MOST_EDGES });
  const threshold = thresholdOf(run);
  const edges = useMemo(
    () => rows.filter((row) => isDrawable(row, threshold, centres)),
    [rows, threshold, centres],
  );
  const [cut, setCut] = useState(() => startingCut(edges, threshold));
  const graph = useMemo(() => buildGraph(edges, cut, loose), [edges, cut, loose]);
  return { graph, cut, setCut };
}

export type CutGraph = ReturnType<typeof useGraph>;
