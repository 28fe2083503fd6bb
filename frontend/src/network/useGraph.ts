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
  // Self-edges are not drawn, so they must not use up the places.
  const limit = MOST_EDGES + Number(run.facts.self_edges ?? 0);
  const { rows } = useRows(run.id, "edges", { limit });
  const threshold = thresholdOf(run);
  const edges = useMemo(
    () => rows.filter((row) => isDrawable(row, threshold, centres)).slice(0, MOST_EDGES),
    [rows, threshold, centres],
  );
  const [cut, setCut] = useState(() => startingCut(edges, threshold));
  const graph = useMemo(() => buildGraph(edges, cut, loose), [edges, cut, loose]);
  return { graph, cut, setCut };
}

export type CutGraph = ReturnType<typeof useGraph>;
