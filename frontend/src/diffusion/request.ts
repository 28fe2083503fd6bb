import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";

export const DIFFUSE = "diffuse";
export const NEIGHBORS = "neighbors";
export const MECHANISM = "mechanism";

const GRAPH_INPUTS = ["network", "nodes"];
const GRAPH_PARAMETERS = ["directed", "confidence", "at", "series"];

type Parameters = Schemas["RunRequest"]["parameters"];

/** On the network that the run was asked about, read as it was then; or else on the run's own. */
export function requestOn(run: Run, analysis: string, asked: Parameters): Schemas["RunRequest"] {
  if (!run.inputs.network) return { analysis, inputs: { network: run.id }, parameters: asked };
  const kept = run.parameters.over_time ? GRAPH_PARAMETERS.slice(0, 2) : GRAPH_PARAMETERS;
  const inputs = Object.entries(run.inputs).filter(([name]) => GRAPH_INPUTS.includes(name));
  const parameters = Object.entries(run.parameters).filter(([name]) => kept.includes(name));
  return {
    analysis,
    inputs: Object.fromEntries(inputs),
    parameters: { ...Object.fromEntries(parameters), ...asked },
  };
}
