import { usePrefetchQuery, useSuspenseQueries, useSuspenseQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Centrality, Effect, Rows } from "../api/rows";
import type { Run } from "../api/runs";
import { sliceQuery, useRows } from "../api/tables";
import { aliasesQuery } from "../run/variables";
import { sparkline } from "./picture/geometry";
import { allRows, bestEdgesQuery, lastRank, touching } from "./useGraph";

const MOST_LOOSE_NODES = 30;
const MOST_SPARKLINES = 200;

type Condition = ReturnType<typeof touching>[number] | readonly ["rank", "le", number];

/** Asks at once for what the hooks below would otherwise wait for in turn. */
export function useHeadStart(run: Run, series: string, centrality: Centrality) {
  usePrefetchQuery(effectsQuery(run, series, ["rank", "le", lastRank(run)]));
  usePrefetchQuery(firstFitQuery(run, series));
  usePrefetchQuery(bestEdgesQuery(run));
  usePrefetchQuery(centralityQuery(run, series, centrality));
  usePrefetchQuery(aliasesQuery(run));
}

/** Whether there are few enough nodes for sparklines, and which of them the picture is about. */
export function useNodes(run: Run) {
  // Those that were set aside come last.
  const { rows } = useRows(run.id, "nodes", { limit: MOST_SPARKLINES + 1 });
  const { around } = run.parameters;
  return useMemo(() => {
    const fitted = rows.filter((row) => !row.reason).map((row) => row.node);
    const named = typeof around === "string" ? [around, ...around.trim().split(/\s*,\s*/)] : [];
    const centres = fitted.filter((node) => named.includes(node));
    const loose = !around && fitted.length <= MOST_LOOSE_NODES ? fitted : centres;
    return { few: fitted.length <= MOST_SPARKLINES, loose, centres };
  }, [rows, around]);
}

/** The times of a series and, in a small network, each node's own course as a sparkline. */
export function useCourses(run: Run, series: string, few: boolean) {
  const inSeries = ["series", "eq", series] as const;
  const first = useSuspenseQuery(firstFitQuery(run, series)).data.rows[0]?.target ?? "";
  const { rows } = useRows(run.id, "fit", {
    where: few ? [inSeries] : [inSeries, ["target", "eq", first]],
    columns: ["time", "target", "observed"],
  });
  return useMemo(() => {
    const times = [...new Set(rows.map((row) => row.time))].sort((a, b) => a - b);
    const seen = rows.flatMap(({ target, time, observed: value }) =>
      few && value !== null ? [{ target, time, value }] : [],
    );
    const byNode = [...Map.groupBy(seen, (point) => point.target)];
    return { times, courses: new Map(byNode.map(([node, points]) => [node, sparkline(points)])) };
  }, [rows, few]);
}

/** What the edges up to `lastRank`, and those of the `centres`, are worth at each time of a series. */
export function useEdgeChanges(run: Run, series: string, lastRank: number, centres: string[] = []) {
  const conditions = [["rank", "le", lastRank] as const, ...touching(centres)];
  return useSuspenseQueries({
    queries: conditions.map((condition) => effectsQuery(run, series, condition)),
    combine: allRows<Effect>,
  });
}

/** The same with what the nodes are worth. */
export function useChanges(
  run: Run,
  series: string,
  centrality: Centrality,
  lastRank: number,
  centres?: string[],
) {
  const edges = useEdgeChanges(run, series, lastRank, centres);
  const nodes = useSuspenseQuery(centralityQuery(run, series, centrality)).data.rows;
  return useMemo(
    () => ({ edges, nodes: nodes.map((row) => ({ ...row, value: row[centrality] })) }),
    [edges, nodes, centrality],
  );
}

function firstFitQuery(run: Run, series: string) {
  return sliceQuery<Rows["fit"]>(run.id, "fit", { where: [["series", "eq", series]], limit: 1 });
}

function effectsQuery(run: Run, series: string, condition: Condition) {
  return sliceQuery<Effect>(run.id, "effects", {
    where: [["series", "eq", series], ["kind", "eq", "regulator"], condition],
    columns: ["time", "rank", "weight", "influence"],
  });
}

function centralityQuery(run: Run, series: string, centrality: Centrality) {
  return sliceQuery<Rows["importance"]>(run.id, "importance", {
    where: [
      ["series", "eq", series],
      [centrality, "ne", 0],
    ],
    columns: ["time", "node", centrality],
  });
}
