import { useSuspenseQueries, useSuspenseQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Edge } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { sliceQuery } from "../api/tables";
import { useSetting } from "../run/selection";
import { useMarked } from "./drawing/usePicking";
import { buildGraph, isDrawable, MOST_EDGES, neighbourhood, pairOf, startingCut } from "./graph";
import { markedNodes } from "./picture/portrait";

/** How many of a run's best edges are searched for a neighbourhood or a difference. */
export const MOST_SEARCHED = 50_000;
const NONE: string[] = [];

/** The rank of the last edge that a picture may hold. Self-edges must not use up the places. */
export function lastRank(run: Run): number {
  return MOST_EDGES + (factsOf(run).self_edges ?? 0);
}

export function bestEdgesQuery(run: Run) {
  return sliceQuery<Edge>(run.id, "edges", { limit: lastRank(run) });
}

/** Conditions, of which an edge of one of these nodes meets one. */
export function touching(nodes: string[]) {
  return nodes.flatMap((node) =>
    (["source", "target"] as const).map((end) => [end, "eq", node] as const),
  );
}

export function allRows<Row>(slices: { data: { rows: Row[] } }[]): Row[] {
  return slices.flatMap(({ data }) => data.rows);
}

/**
 * A run's best edges as the `whole` graph, and as the one shown at `first`. `loose` nodes are drawn
 * even without an edge. If the run is `about` some nodes, only their weak edges are of interest.
 */
export function useBestEdges(run: Run, loose = NONE, about = NONE) {
  const { rows } = useSuspenseQuery(bestEdgesQuery(run)).data;
  const threshold = thresholdOf(run);
  return useMemo(() => {
    const edges = rows.filter((row) => isDrawable(row, threshold, about)).slice(0, MOST_EDGES);
    const start = startingCut(edges, threshold);
    return { start, first: buildGraph(edges, start, loose), whole: buildGraph(edges, 0, loose) };
  }, [rows, threshold, loose, about]);
}

/** The part of a run's network that the cut and the focus in the address ask for. */
export function useGraph(run: Run, loose = NONE, about = NONE) {
  const best = useBestEdges(run, loose, about);
  const [wanted, setCut] = useSetting("cut");
  const { centres, steps } = useFocus();
  const searched = useSearched(run, centres);

  const { graphAt, start, first, whole } = useMemo(() => {
    if (!centres.length) {
      return { ...best, graphAt: (least: number) => buildGraph(best.whole.edges, least, loose) };
    }
    const graphAt = (least: number) => {
      const passing = searched.filter((edge) => edge.confidence >= least);
      return buildGraph(neighbourhood(passing, centres, steps), least, centres);
    };
    // Low enough for the selection's best edge, so that it does not stand alone.
    const own = searched.find(
      ({ source, target }) => centres.includes(source) || centres.includes(target),
    );
    const start = Math.min(best.start, own?.confidence ?? 1);
    return { graphAt, start, first: graphAt(start), whole: graphAt(0) };
  }, [best, loose, centres, steps, searched]);
  const given = Number.parseFloat(wanted ?? "");
  const cut = given >= 0 && given <= 1 ? given : start;
  const graph = useMemo(() => graphAt(cut), [graphAt, cut]);
  return { graph, graphAt, first, whole, cut, setCut, centres, steps };
}

export type CutGraph = ReturnType<typeof useGraph>;

/** The nodes around which the picture is drawn, if any, and how many steps it reaches from them. */
function useFocus() {
  const [focus] = useSetting("focus");
  const marked = useMarked();
  const steps = focus === "1" || focus === "2" ? Number(focus) : 0;
  const centres = useMemo(() => (steps ? markedNodes(marked) : NONE), [steps, marked]);
  return { steps: centres.length && steps, centres: centres.length ? centres : NONE };
}

/** The edges among which to look for a neighbourhood: the run's best, and all of the centres' own. */
function useSearched(run: Run, centres: string[]): Edge[] {
  const own = touching(centres).map((condition) => ({ where: [condition] }));
  const rows = useSuspenseQueries({
    queries: (own.length ? [{ limit: MOST_SEARCHED }, ...own] : []).map((slice) =>
      sliceQuery<Edge>(run.id, "edges", slice),
    ),
    combine: allRows<Edge>,
  });
  const threshold = thresholdOf(run);
  return useMemo(() => {
    const drawable = rows.filter((row) => isDrawable(row, threshold));
    const once = new Map(drawable.map((row) => [pairOf(row), row]));
    return [...once.values()].sort((a, b) => b.confidence - a.confidence);
  }, [rows, threshold]);
}
