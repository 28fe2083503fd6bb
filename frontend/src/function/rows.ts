/** The columns that the page reads from the tables of `predict-function`. */

export interface Call {
  node: string;
  label: string | null;
  probability: number | null;
  basis: "network" | "base rates" | null;
  labelled: boolean;
  known: string | null;
  correct: boolean | null;
  voters: number | null;
  agreeing: number | null;
}

export interface Witness {
  node: string;
  neighbor: string;
  link: "given" | "regulatory" | "coexpression";
  via: string | null;
}

export interface CalibrationBin {
  scope: "best" | "all";
  count: number;
  predicted: number;
  observed: number;
  low: number;
  high: number;
}

interface Chance {
  node: string;
  label: string;
  probability: number;
}

export interface FunctionRows {
  calls: Call;
  predictions: Chance;
  held_out_labels: Chance;
  evidence: Witness;
  labels: {
    label: string;
    known: number;
    called: number;
    tested: number;
    precision: number | null;
  };
  performance: { method: string; nodes: number; accuracy: number; low: number; high: number };
  calibration: CalibrationBin;
  clusters: {
    node: string;
    cluster: number;
    cohesion: number;
    label: string | null;
    known: string | null;
  };
  cluster_labels: {
    cluster: number;
    size: number;
    labelled: number;
    label: string | null;
    carriers: number;
  };
  cluster_links: { cluster: number; source: string; target: string };
}

/** Never rounded to a certainty that it is not. */
export function percent(share: number): string {
  if (share > 0.99 && share < 1) return ">99%";
  return share > 0 && share < 0.01 ? "<1%" : `${Math.round(100 * share)}%`;
}
