import type { Change } from "../api/rows";

export const TESTS: Record<Change["test"], { title: string; meaning: string }> = {
  time: { title: "Over time", meaning: "change over time" },
  time_by_condition: { title: "Time by condition", meaning: "take different courses" },
  condition: { title: "Between conditions", meaning: "differ in level or course" },
};

/** A p-value or q-value. */
export function chance(value: number | null): string {
  if (value === null) return "";
  if (value < 1e-300) return "< 1e-300";
  return value < 0.001 ? value.toExponential(1) : value.toFixed(3);
}
