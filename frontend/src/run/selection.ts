import { useMemo } from "react";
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
  /** A table's rows: those whose `column` holds the `filter`, and which match the selection in the columns `only`. */
  column: string | null;
  filter: string | null;
  only: string[];
  page: string | null;
}

const KEYS = "tab node source variable series time table test case column filter page".split(" ");
const ALONE = { source: null, also: [] };
const UNFILTERED = { column: null, filter: null, only: [], page: null };

/** The selection lives in the address, so reload, Back and a pasted link all restore it. */
export function useSelection() {
  const [query, write] = useAddress();
  const single = Object.fromEntries(KEYS.map((key) => [key, query.get(key)]));
  // Of one identity while it stays the same, so that figures need not be drawn anew.
  const picked = JSON.stringify(query.getAll("also"));
  const also = useMemo((): string[] => JSON.parse(picked), [picked]);
  const selection = { ...single, also, only: query.getAll("only") } as Selection;

  function select(change: Partial<Selection>) {
    const outdated = { ...("node" in change && ALONE), ...("table" in change && UNFILTERED) };
    // Playing through time, or typing, should not fill the history.
    const isSlight =
      !("node" in change || "table" in change) && ("time" in change || "filter" in change);
    write({ ...outdated, ...change }, isSlight);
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

/** The selected nodes. */
export function nodesOf({ node, also }: Pick<Selection, "node" | "also">): string[] {
  return node === null ? [] : [...new Set([node, ...also])];
}

/** The selection with this node added, or taken out if it was there. */
export function toggled(selection: Pick<Selection, "node" | "also">, name: string) {
  const nodes = nodesOf(selection);
  const [node = null, ...also] = nodes.includes(name)
    ? nodes.filter((one) => one !== name)
    : [...nodes, name];
  return { node, also, variable: null };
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

/** The number of the module of this name. Those set aside are in none. */
export function moduleNumber(name: string | null): number | undefined {
  return Number(name?.match(/^M(\d+)$/)?.[1]) || undefined;
}
