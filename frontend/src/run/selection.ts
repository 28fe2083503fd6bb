import { useSearchParams } from "react-router";

const KEYS = ["tab", "node", "variable", "series", "time", "table", "test", "case"] as const;

/** What the views of a run share. A module is the node of its name, such as "M3". A case is one of the questions that the run answers, such as one intervention. */
export type Selection = Record<(typeof KEYS)[number], string | null>;

/** The selection lives in the address, so reload, Back and a pasted link all restore it. */
export function useSelection() {
  const [query, setQuery] = useSearchParams();
  const selection = Object.fromEntries(KEYS.map((key) => [key, query.get(key)])) as Selection;

  function select(change: Partial<Selection>) {
    // From the address itself, as a change that is still loading has not reached `query` yet.
    const next = new URLSearchParams(location.search);
    for (const [key, value] of Object.entries(change)) {
      if (value === null) next.delete(key);
      else next.set(key, value);
    }
    // Playing through time should not fill the history.
    setQuery(next, { replace: "time" in change });
  }

  return [selection, select] as const;
}

export function moduleName(module: number): string {
  return `M${module}`;
}

/** The index of the sampled time nearest the wanted one; without one, the middle. */
export function nearestTime(times: number[], wanted: string | null): number {
  const goal = Number.parseFloat(wanted ?? "");
  if (!Number.isFinite(goal)) return Math.floor(times.length / 2);
  const gaps = times.map((time) => Math.abs(time - goal));
  return gaps.indexOf(Math.min(...gaps));
}
