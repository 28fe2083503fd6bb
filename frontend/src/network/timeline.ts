import type { Edge, Effect } from "../api/rows";
import { fullScale } from "./graph";
import type { Snapshot } from "./scene";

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

  return (time: number): Snapshot & { ranking: Ranked[] } => {
    const now = new Map(edgesAt.get(time)?.map((row) => [row.rank, row]));
    const ranking = (nodesAt.get(time) ?? [])
      .map(({ node, value }) => ({ node, value, share: value / largest }))
      .sort((a, b) => b.value - a.value);
    const shares = new Map(ranking.map(({ node, share }) => [node, share]));
    return {
      ranking,
      nodeSize: (name) => Math.sqrt(shares.get(name) ?? 0),
      edge({ rank = null, sign, strength = 0 }) {
        // An edge without a curve of its own keeps its overall sign and strength.
        const row = now.get(rank) ?? { weight: sign * strength, influence: 0 };
        const size = Math.min(1, Math.abs(row[measure] ?? 0) / widest);
        return { inhibits: (row.weight || sign) < 0, size };
      },
    };
  };
}
