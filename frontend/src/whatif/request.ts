import type { Run } from "../api/runs";

export const SIMULATE = "simulate";

const ACTIONS = {
  knockout: "knock out",
  knockdown: "knock down",
  overexpress: "over-express",
  add_input: "add",
  remove_input: "remove",
};

export type Action = keyof typeof ACTIONS;

export function verbOf(action: Action): string {
  return ACTIONS[action];
}

/** The question that a run of `simulate` asks, such as "What if we knock out lexA?". */
export function questionOf({ parameters }: Run): string {
  const steps = Object.entries(ACTIONS)
    .filter(([action]) => parameters[action])
    .map(([action, verb]) => {
      const names = String(parameters[action]);
      return `${verb} ${names === "all" ? "each in turn" : names}`;
    });
  return steps.length ? `What if we ${steps.join(" and ")}?` : "Forecast";
}
