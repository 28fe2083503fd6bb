import type { Graph } from "../graph";
import { circularLayout } from "./circular";
import { extended, forceLayout } from "./force";
import { layeredLayout } from "./layered";
import type { Layout } from "./layout";

const GROWTH = 1.5;

export const LAYOUTS = {
  force: { label: "Force", from: (_: Graph, guide: Layout) => guide },
  circular: { label: "Circular", from: circularLayout },
  layered: { label: "Layered", from: layeredLayout },
};

export type LayoutName = keyof typeof LAYOUTS;

/**
 * Lays out any part of `whole`. `first` gets the best places. The other nodes fill the gaps, in
 * fixed batches and only once they are asked for, so a node has one place whatever the cut and
 * whichever cuts came before.
 */
export function arranger(first: Graph, whole = first) {
  const order = [...new Set([...first.nodes, ...whole.nodes])];
  let placed: Layout | undefined;
  return (graph: Graph, name: LayoutName = "force"): Layout => {
    placed ??= forceLayout(first);
    while (placed.size < order.length && !graph.nodes.every((node) => placed?.has(node))) {
      const batch: Set<string> = new Set(order.slice(0, Math.ceil(GROWTH * placed.size) + 2));
      const edges = whole.edges.filter((edge) => batch.has(edge.source) && batch.has(edge.target));
      placed = extended(placed, { nodes: [...batch], edges });
    }
    return LAYOUTS[name].from(graph, placed);
  };
}
