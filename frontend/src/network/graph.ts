import type { Edge } from "../api/rows";

export const MOST_EDGES = 1500;
const FEWEST_EDGES = 12;

/** The nodes and edges of a picture, at any time. Edges are best first. */
export interface Graph {
  nodes: string[];
  edges: Edge[];
}

/**
 * A weak edge must touch one of the `centres`, if any, and have a curve if there is a model.
 * A variable's effect on itself is not drawn.
 */
export function isDrawable(edge: Edge, threshold: number, centres: string[] = []): boolean {
  if (edge.source === edge.target) return false;
  const near = !centres.length || centres.includes(edge.source) || centres.includes(edge.target);
  return edge.confidence >= threshold || (near && (edge.drawn ?? edge.confidence > 0));
}

export function pairOf({ source, target }: Pick<Edge, "source" | "target">): string {
  return `${source}\0${target}`;
}

export function rewires(edge: Edge): boolean {
  return (edge.rewiring ?? 0) >= 0.5;
}

/** Where few edges pass, the next best are shown too, so that the picture is never empty. */
export function startingCut(edges: Edge[], threshold: number): number {
  const last = edges[Math.min(FEWEST_EDGES, ends(edges).size, edges.length) - 1];
  return Math.min(threshold, last?.confidence ?? threshold);
}

/** `loose` are nodes to show even if they have no edge. */
export function buildGraph(all: Edge[], cut: number, loose: string[]): Graph {
  const edges = all.filter((edge) => edge.confidence >= cut);
  return { nodes: [...new Set([...loose, ...ends(edges)])], edges };
}

/** The edges on paths of up to `steps` from the `centres`, and those between the nodes reached. */
export function neighbourhood(edges: Edge[], centres: string[], steps: number): Edge[] {
  const reached = new Set(centres);
  const nearestFirst: Edge[][] = [];
  for (let step = 0; step < steps; step++) {
    const touching = edges.filter(
      ({ source, target }) => reached.has(source) || reached.has(target),
    );
    for (const name of ends(touching)) reached.add(name);
    nearestFirst.push(touching);
  }
  const between = edges.filter(({ source, target }) => reached.has(source) && reached.has(target));
  const kept = new Set([...new Set([...nearestFirst.flat(), ...between])].slice(0, MOST_EDGES));
  return edges.filter((edge) => kept.has(edge));
}

function ends(edges: Edge[]): Set<string> {
  return new Set(edges.flatMap((edge) => [edge.source, edge.target]));
}

/** A high percentile of the sizes, so that one extreme value does not flatten the rest. */
export function fullScale(values: number[]): number {
  const sizes = Float64Array.from(values, Math.abs).sort();
  return sizes[Math.ceil(0.97 * (sizes.length - 1))] || sizes.at(-1) || 1;
}
