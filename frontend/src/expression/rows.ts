export type Model = "gaussian" | "tree";

export const MODELS: Record<Model, string> = { gaussian: "Gaussian", tree: "Tree" };

export interface Accuracy {
  target: string;
  model: Model;
  r2: number;
  r2_random: number;
  r2_past: number | null;
  r2_with_past: number | null;
  p_value: number;
  regulators: number;
  samples: number;
}

export interface NetworkScore {
  /** 0 is the network itself. */
  network: number;
  model: Model;
  r2: number;
}

export interface HeldOut extends Record<Model, number> {
  target: string;
  series: string;
  time: number | null;
  observed: number;
}

export interface Coefficient {
  target: string;
  kind: "intercept" | "regulator" | "past";
  source: string | null;
  coefficient: number;
  standardised: number | null;
}

export interface TreeNode {
  target: string;
  /** 1 is the root; node n has the children 2n and 2n + 1. */
  node: number;
  kind: "leaf" | "regulator" | "past" | "gap";
  source: string | null;
  threshold: number | null;
  mean: number;
  samples: number;
}

export interface NewPrediction {
  sample: string;
  target: string;
  model: Model;
  predicted: number | null;
  error: number | null;
  observed: number | null;
}

export interface ExpressionRows {
  accuracy: Accuracy;
  network_scores: NetworkScore;
  held_out: HeldOut;
  coefficients: Coefficient;
  trees: TreeNode;
  new_predictions: NewPrediction;
}

export type Outcome = "better" | "no better" | "untestable" | "no edges";

export function predictorName({ kind, source }: Pick<Coefficient | TreeNode, "kind" | "source">) {
  if (kind === "regulator") return source ?? "";
  return { intercept: "Intercept", past: "Own past", gap: "Time gap", leaf: "" }[kind];
}

/** An R², without the minus of a rounded zero. */
export function score(value: number | null): string {
  return value === null ? "" : (Math.round(100 * value) / 100 + 0).toFixed(2);
}
