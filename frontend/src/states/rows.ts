import type { Measurement } from "../api/rows";
import type { Run } from "../api/runs";

interface Banded {
  variable: string;
  series: string;
  time: number;
  low: number;
  high: number;
}

export interface State extends Banded {
  state: number;
}

export interface Forecast extends Banded {
  forecast: number;
}

export interface Iteration {
  iteration: number;
  round: number;
  log_likelihood: number;
  entries: number;
}

export interface Eigenvalue {
  real: number;
  imaginary: number;
  modulus: number;
}

export interface StateRows {
  states: State;
  forecasts: Forecast;
  observations: Measurement;
  terms: { variable: string; series: string };
  likelihood: Iteration;
  eigenvalues: Eigenvalue;
}

interface StateFacts {
  step?: number;
  bic?: number;
  spectral_radius?: number;
}

export function stateFactsOf(run: Run): StateFacts {
  return run.facts;
}
