import type { Effect } from "../api/rows";
import { peakOf } from "../treatments/responders";

const MOST_NAMED = 2;
const LEAST_CONFIDENCE = 0.1;

/** The named sources that move a target furthest, each at the time when it does. */
export function leadingDrivers(effects: Effect[]): Effect[] {
  const named = effects.filter((row) => row.kind !== "independent" && row.kind !== "other");
  return [...Map.groupBy(named, (row) => `${row.kind} ${row.source}`).values()]
    .map(peakOf)
    .filter((row) => row.effect !== 0 && (row.confidence ?? 1) >= LEAST_CONFIDENCE)
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .slice(0, MOST_NAMED);
}
