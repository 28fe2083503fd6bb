import type { Edge, Effect } from "../api/rows";
import { fullScale } from "./graph";
import type { Snapshot } from "./picture/portrait";

export type EdgeMeasure = "weight" | "influence";

export interface Changes {
  edges: Pick<Effect, "time" | "rank" | EdgeMeasure>[];
  nodes: { time: number; node: string; value: number }[];
}

export interface Ranked {
  node: string;
  value: number;
  /** As a share of the largest value at any time. */
  share: number;
}

/** Gives the network at any sampled time. One scale serves all times, so that sizes can be compared. */
export function timeline({ edges, nodes }: Changes, shown: Edge[], measure: EdgeMeasure) {
  const ranks = new Set<unknown>(shown.map((edge) => edge.rank));
  const rows = edges.filter((row) => ranks.has(row.rank));
  const edgesAt = Map.groupBy(rows, (row) => row.time);
  const nodesAt = Map.groupBy(nodes, (row) => row.time);
  const widest = fullScale(rows.map((row) => row[measure] ?? 0));
  const largest = nodes.reduce((most, row) => Math.max(most, row.value), 0);

  const peaks = new Map<string, number>();
  for (const { node, value } of nodes) peaks.set(node, Math.max(value, peaks.get(node) ?? 0));
  const peakSize = (name: string) => Math.sqrt((peaks.get(name) ?? 0) / (largest || 1));

  return (time: number) => {
    const now = new Map(edgesAt.get(time)?.map((row) => [row.rank, row]));
    const ranking = (nodesAt.get(time) ?? [])
      .map(({ node, value }) => ({ node, value, share: value / largest }))
      .sort((a, b) => b.value - a.value);
    const shares = new Map(ranking.map(({ node, share }) => [node, share]));
    return {
      ranking,
      peakSize,
      nodeSize: (name: string) => Math.sqrt(shares.get(name) ?? 0),
      edge({ rank, sign, strength = 0 }: Edge) {
        // An edge without a curve of its own keeps its overall sign and strength.
        const row = now.get(rank ?? null) ?? { weight: sign * strength, influence: 0 };
        const size = Math.min(1, Math.abs(row[measure] ?? 0) / widest);
        return { inhibits: (row.weight || sign) < 0, size };
      },
    } satisfies Snapshot & { ranking: Ranked[] };
  };
}
