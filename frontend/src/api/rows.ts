/** The columns that the page reads from each result table. */

import type { DiffusionRows } from "../diffusion/rows";
import type { EnrichmentRows } from "../enrichment/rows";
import type { ExpressionRows } from "../expression/rows";
import type { FunctionRows } from "../function/rows";
import type { MechanismRows } from "../mechanism/rows";
import type { StateRows } from "../states/rows";
import type { WhatIfRows } from "../whatif/rows";

export interface Assignment {
  variable: string;
  module: number;
  probability: number | null;
  reason: string | null;
}

export interface ModuleCurve {
  module: number;
  size: number;
  series: string;
  time: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

export interface Profile {
  module: number;
  member_rank: number;
  variable: string;
  series: string;
  time: number;
  value: number | null;
}

export interface Bic {
  k: number;
  order: number;
  covariance: string;
  bic: number;
  chosen: boolean;
}

/** Which of the optional columns there are depends on the method. */
export interface Edge {
  source: string;
  target: string;
  confidence: number;
  sign: number;
  rank?: number;
  strength?: number;
  drawn?: boolean;
  rewiring?: number | null;
  rewiring_time?: number | null;
  sampling_error?: number;
}

export interface Push {
  kind: "input" | "pulse" | "driver";
  source: string;
  target: string;
  series: string | null;
  start: number | null;
  end: number | null;
  probability: number;
  sign: number | null;
}

export interface Effect {
  series: string;
  time: number;
  target: string;
  source: string;
  kind: "independent" | "regulator" | "input" | "hidden" | "other";
  effect: number;
  low: number | null;
  high: number | null;
  rank: number | null;
  confidence: number | null;
  weight: number | null;
  influence: number | null;
}

export interface Fit {
  series: string;
  time: number;
  target: string;
  observed: number | null;
  fitted: number;
  unexplained: number | null;
  rank: number;
}

export interface Level {
  series: string;
  time: number;
  name: string;
  kind: "variable" | "input";
  level: number;
}

export interface ResponsePoint {
  source: string;
  target: string;
  period: "always" | "before" | "after";
  level: number;
  rate: number;
  low: number;
  high: number;
  points: number;
}

export type Centrality = "importance" | "in_strength" | "out_strength" | "pagerank" | "k_shell";

export interface Importance extends Record<Centrality, number> {
  series: string;
  time: number;
  node: string;
  rank: number;
}

export interface Node {
  node: string;
  r2: number | null;
  size: number | null;
  reason: string | null;
}

export interface Variable {
  variable: string;
  alias: string | null;
  aliases: string | null;
  reason: string | null;
}

export interface Change {
  variable: string;
  test: "time" | "time_by_condition" | "condition";
  p_value: number | null;
  q_value: number | null;
  size: number | null;
}

export interface Measurement {
  variable: string;
  series: string;
  time: number;
  value: number | null;
}

export interface Rows
  extends StateRows,
    ExpressionRows,
    WhatIfRows,
    DiffusionRows,
    MechanismRows,
    FunctionRows,
    EnrichmentRows {
  variables: Variable;
  changes: Change;
  change_profiles: Measurement;
  modules: Assignment;
  memberships: Omit<Assignment, "reason">;
  module_curves: ModuleCurve;
  profiles: Profile;
  bic: Bic;
  edges: Edge;
  effects: Effect;
  fit: Fit;
  importance: Importance;
  nodes: Node;
  pushes: Push;
  levels: Level;
  response_functions: ResponsePoint;
}

/** What the page reads from a run's `facts`. */
export interface Facts {
  series?: string[];
  fullest_series?: string;
  self_edges?: number;
  directed?: boolean;
  inputs?: string[];
  time_unit?: string | null;
  level?: "variables" | "modules";
  confidence_meaning?: "probability" | "frequency" | "given";
  threshold?: number;
  fdr?: number;
  scale?: "z" | "none";
  transform?: "none" | "sqrt" | "log" | "log-ratio";
  dynamics?: "additive" | "lotka-volterra";
}
