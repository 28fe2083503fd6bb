import type { Centrality, Edge, Facts } from "../api/rows";
import { CENTRALITIES } from "../details/centrality";
import type { Palette } from "../ui/palette";
import { edgeKeys } from "./picture/Legend";
import type { Snapshot } from "./picture/portrait";
import type { EdgeMeasure } from "./timeline";
import { confidenceName } from "./wording";

export const MEASURES: Record<EdgeMeasure, { label: string; meaning: string }> = {
  weight: { label: "Strength", meaning: "strength now" },
  influence: { label: "Effect so far", meaning: "effect so far" },
};

export const STATIC_SIZES = "Width: confidence. Node size: number of targets.";

export function dynamicSizes(measure: EdgeMeasure, centrality: Centrality): string {
  return `Width: ${MEASURES[measure].meaning}. Node size: ${CENTRALITIES[centrality].label.toLowerCase()}.`;
}

/** The legend of a run's own network. `sizes` says what edge width and node size stand for. */
export function networkKeys(edges: Edge[], facts: Facts, sizes: string) {
  return (palette: Palette) => [...edgeKeys(edges, facts, palette), { text: sizes }];
}

/** For a caption. The cut is rounded down, so that it holds for every edge shown. */
export function fromCut(cut: number, facts: Facts): string[] {
  const least = (Math.floor(100 * cut + 1e-9) / 100).toFixed(2);
  return facts.confidence_meaning === "given" ? [] : [`${confidenceName(facts)} ≥ ${least}`];
}

/** How edges look that come without a model, and so without time. */
export function byConfidence(shown: Edge[]): Snapshot {
  const leaving = Map.groupBy(shown, (edge) => edge.source);
  const most = Math.max(1, ...[...leaving.values()].map((edges) => edges.length));
  return {
    edge: ({ sign, confidence }) => ({ inhibits: sign < 0, size: confidence / 2 }),
    nodeSize: (name) => Math.sqrt((leaving.get(name)?.length ?? 0) / most),
  };
}
