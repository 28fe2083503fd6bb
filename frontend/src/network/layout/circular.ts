import type { Graph } from "../graph";
import { around, at, type Layout } from "./layout";

const MOST_IN_ONE_RING = 60;
const MIDDLE = { x: 0.5, y: 0.5 };

/**
 * Nodes on a ring, in the order in which they lie around the middle of `guide`.
 * Where many are only targets, the regulators get a ring of their own inside.
 */
export function circularLayout({ nodes, edges }: Graph, guide: Layout): Layout {
  const bearing = (name: string) => Math.atan2(at(guide, name).y - 0.5, at(guide, name).x - 0.5);
  const ring = (names: string[], radius: number) =>
    names
      .toSorted((a, b) => bearing(a) - bearing(b))
      .map((name, place) => {
        const angle = Math.PI * ((2 * place + 1) / names.length - 1);
        return [name, around(MIDDLE, names.length > 1 ? radius : 0, angle)] as const;
      });
  const sources = new Set(edges.map((edge) => edge.source));
  const targets = nodes.filter((name) => !sources.has(name));
  if (nodes.length <= MOST_IN_ONE_RING || targets.length < sources.size) {
    return new Map(ring(nodes, 0.5));
  }
  return new Map([...ring([...sources], 0.3), ...ring(targets, 0.5)]);
}
