import { useMemo, useState } from "react";
import type { Graph } from "../graph";
import type { Point } from "../picture/geometry";
import { useChoice } from "../useChoice";
import { arranger, LAYOUTS } from "./arrange";
import type { Layout } from "./layout";

const UNMOVED: Layout = new Map();

/** The layout named in the address. */
export function useLayoutName() {
  return useChoice("layout", LAYOUTS, "force");
}

/**
 * Where the nodes of `graph` are, with those that the user dragged. `first` and `whole` are as for
 * `arranger`. Drags are remembered for each layout and each `scope`.
 */
export function useLayout(graph: Graph, first = graph, whole = first, scope = "") {
  const [name] = useLayoutName();
  const arrange = useMemo(() => arranger(first, whole), [first, whole]);
  const arranged = useMemo(() => arrange(graph, name), [arrange, graph, name]);
  const [drags, setDrags] = useState<ReadonlyMap<string, Layout>>(new Map());
  const key = `${name} ${scope}`;
  const moved = drags.get(key) ?? UNMOVED;
  const keep = (points: Layout) => setDrags(new Map(drags).set(key, points));
  return {
    /** Changes when the nodes are arranged anew. */
    key,
    layout: useMemo((): Layout => new Map([...arranged, ...moved]), [arranged, moved]),
    move: (node: string, point: Point) => keep(new Map(moved).set(node, point)),
    putBack: () => keep(UNMOVED),
  };
}

export type Placing = ReturnType<typeof useLayout>;
