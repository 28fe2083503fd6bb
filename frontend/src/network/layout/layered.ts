import type { Graph } from "../graph";
import { at, centreOf, type Layout, neighboursIn, stretched } from "./layout";

const SWEEPS = 4;

/**
 * Regulators above their targets. Within a layer, nodes start in the order of `guide`, and move
 * towards their neighbours. Dagre does this with fewer crossings, but takes seconds at 1,500 edges.
 */
export function layeredLayout(graph: Graph, guide: Layout): Layout {
  const neighbours = neighboursIn(graph);
  const layers = [...Map.groupBy(graph.nodes, depthsIn(graph))]
    .sort(([a], [b]) => a - b)
    .map(([, names]) => names);
  const longestRow = Math.max(8, 2 * Math.sqrt(graph.nodes.length));
  const layout = new Map(graph.nodes.map((name) => [name, at(guide, name)]));
  const pull = (name: string) =>
    centreOf([name, ...neighbours(name)].map((other) => at(layout, other)))?.x ?? 0;

  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    let top = 0;
    for (const names of layers) {
      // A layer too long for one row is folded into several.
      const rows = Math.ceil(names.length / longestRow);
      const pulled = names.map((name) => ({ name, x: pull(name) })).sort((a, b) => a.x - b.x);
      for (const [place, { name }] of pulled.entries()) {
        layout.set(name, { x: (place + 0.5) / names.length, y: top + (place % rows) });
      }
      top += 1.5 * rows;
    }
  }
  return stretched(layout);
}

/** The longest way down to each node. Of a feedback loop, the least confident edge points up. */
function depthsIn({ nodes, edges }: Graph): (name: string) => number {
  const parents = new Map(nodes.map((name) => [name, [] as string[]]));
  for (const { source, target } of edges) {
    const above = new Set([source]);
    for (const name of above) for (const parent of parents.get(name) ?? []) above.add(parent);
    if (!above.has(target)) parents.get(target)?.push(source);
  }
  const depths = new Map<string, number>();
  function depth(name: string): number {
    const found = depths.get(name) ?? 1 + Math.max(-1, ...(parents.get(name) ?? []).map(depth));
    depths.set(name, found);
    return found;
  }
  return depth;
}
