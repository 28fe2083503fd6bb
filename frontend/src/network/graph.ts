import type { Edge, Facts } from "../api/rows";
import { count } from "../ui/format";

export const MOST_EDGES = 1500;
const FEWEST_EDGES = 12;

/** The nodes and edges that a picture may hold, at any time and confidence. */
export interface Graph {
  nodes: string[];
  /** Best first. */
  edges: Edge[];
  /** Edges under this confidence are dashed. */
  threshold: number;
  /** The least confidence shown until the user chooses another. */
  startingCut: number;
}

/** `edges` are best first; `loose` are nodes to show even if they have no edge. */
export function buildGraph(edges: Edge[], loose: string[], threshold = 0.5): Graph {
  const kept = edges.filter(
    (edge) => edge.confidence >= threshold || (edge.drawn ?? edge.confidence > 0),
  );
  const nodes = [...new Set([...loose, ...kept.flatMap((edge) => [edge.source, edge.target])])];
  // Where few edges pass, the next best are shown too, so that the picture is never empty.
  const last = kept[Math.min(FEWEST_EDGES, nodes.length, kept.length) - 1];
  const startingCut = Math.min(threshold, last?.confidence ?? threshold);
  return { nodes, edges: kept, threshold, startingCut };
}

/** What the edges on show amount to. Only probabilities may be added up to an expected count. */
export function describeEdges(
  shown: Edge[],
  threshold: number,
  meaning: Facts["confidence_meaning"],
): string {
  const weak = shown.filter((edge) => edge.confidence < threshold).length;
  const dashed = weak ? `, ${weak === shown.length ? "all" : weak} weakly supported` : "";
  const lead = `${count(shown.length, "edge")} shown${dashed}.`;
  if (meaning === "given") return `${lead} They are the structure that you gave.`;
  if (meaning !== "probability") {
    return `${lead} Confidence is how often an edge was selected, not a probability.`;
  }
  const expected = shown.reduce((sum, edge) => sum + edge.confidence, 0);
  const about = expected < 0.95 ? "less than one" : `about ${Math.round(expected)}`;
  return shown.length ? `${lead} The model expects ${about} of them to be real.` : lead;
}

/** A high percentile of the sizes, so that one extreme value does not flatten the rest. */
export function fullScale(values: number[]): number {
  const sizes = Float64Array.from(values, Math.abs).sort();
  return sizes[Math.ceil(0.97 * (sizes.length - 1))] || sizes.at(-1) || 1;
}
