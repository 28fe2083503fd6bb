import { useMemo, useState } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { buildGraph, MOST_EDGES } from "./graph";

/** A run's strongest edges, and those of them that pass the user's confidence cut. */
export function useGraph(run: Run, loose: string[]) {
  const { rows } = useRows(run.id, "edges", { limit: MOST_EDGES });
  const { threshold } = factsOf(run);
  const graph = useMemo(() => buildGraph(rows, loose, threshold), [rows, loose, threshold]);
  const [cut, setCut] = useState(graph.startingCut);
  const shown = useMemo(() => graph.edges.filter((edge) => edge.confidence >= cut), [graph, cut]);
  return { graph, shown, cut, setCut };
}

export type CutGraph = ReturnType<typeof useGraph>;
