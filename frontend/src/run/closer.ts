import type { Analysis } from "../api/catalogue";
import type { Schemas } from "../api/client";
import type { Run } from "../api/runs";

export type Focus = { module: string } | { around: string };

// Not a prior or a structure, which may have no edge in the new scope.
const KEPT_INPUTS = ["data", "inputs", "totals", "regulators"];

/** A `network` run on the same experiment and with the same settings, but with a new focus. */
export function closerRequest(
  run: Pick<Run, "id" | "inputs" | "parameters">,
  network: Pick<Analysis, "name" | "parameters">,
  focus: Focus,
): Schemas["RunRequest"] {
  const { module, around, ...settings } = run.parameters;
  const inputs = only(run.inputs, KEPT_INPUTS);
  return {
    analysis: network.name,
    inputs: "module" in focus ? { ...inputs, within: run.id } : inputs,
    parameters: { ...only(settings, Object.keys(network.parameters.properties ?? {})), ...focus },
  };
}

function only<Value>(values: Record<string, Value>, names: string[]): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
}
