/** The columns that the page reads from the tables of `mechanism` and `compare`. */

export interface Mechanism {
  mechanism: string;
  probability: number;
  p_value: number;
  parameter: number;
  low: number | null;
  high: number | null;
  fits: boolean;
  name: string;
  meaning: string;
  parameter_meaning: string;
  reason: string | null;
}

export interface Simulated {
  mechanism: string;
  parameter: number | null;
  x: number;
  y: number;
}

export interface Match {
  node: string | null;
  other: string | null;
  cost: number | null;
}

export interface Difference {
  property: string;
  difference: number;
}

export interface MechanismRows {
  mechanisms: Mechanism;
  simulated: Simulated;
  degrees: { node: string; degree: number };
  alignment: Match;
  differences: Difference;
}
