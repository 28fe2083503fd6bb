import { useSearchParams } from "react-router";

/** What the views of a run share. */
export interface Selection {
  tab: string | null;
  /** A module is the node of its name, such as "M3". */
  node: string | null;
  /** With `node` as its target, an edge. */
  source: string | null;
  /** Further nodes, picked beside `node`. */
  also: string[];
  variable: string | null;
  series: string | null;
  time: string | null;
  table: string | null;
  test: string | null;
  /** One of the questions that the run answers, such as one intervention. */
  case: string | null;
}

const KEYS = ["tab", "node", "source", "variable", "series", "time", "table", "test", "case"];
const ALONE = { source: null, also: [] };

/** The selection lives in the address, so reload, Back and a pasted link all restore it. */
export function useSelection() {
  const [query, write] = useAddress();
  const single = Object.fromEntries(KEYS.map((key) => [key, query.get(key)]));
  const selection = { ...single, also: query.getAll("also") } as Selection;

  function select(change: Partial<Selection>) {
    // Playing through time should not fill the history.
    write("node" in change ? { ...ALONE, ...change } : change, "time" in change);
  }

  return [selection, select] as const;
}

/** A setting of one view, such as its layout. It is in the address too, but adds no step for Back. */
export function useSetting(key: string) {
  const [query, write] = useAddress();
  return [query.get(key), (value: string | null) => write({ [key]: value }, true)] as const;
}

function useAddress() {
  const [query, setQuery] = useSearchParams();

  function write(change: Record<string, string | string[] | null>, replace: boolean) {
    // From the address itself, as a change that is still loading has not reached `query` yet.
    const next = new URLSearchParams(location.search);
    for (const [key, value] of Object.entries(change)) {
      next.delete(key);
      for (const one of [value ?? []].flat()) next.append(key, one);
    }
    setQuery(next, { replace });
  }

  return [query, write] as const;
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
