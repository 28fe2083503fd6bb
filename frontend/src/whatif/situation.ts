import type { Run } from "../api/runs";
import { type Action, verbOf } from "./request";

const ACTIONS: Action[] = ["knockout", "knockdown", "overexpress", "add_input", "remove_input"];

/** The end of a title, such as "if we knock out lexA". */
export function situationOf({ parameters }: Run, intervention: string): string {
  const [action, ...others] = ACTIONS.filter((one) => parameters[one]);
  return `if we ${action && !others.length ? verbOf(action) : "set"} ${intervention}`;
}
