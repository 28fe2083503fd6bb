import { useMemo } from "react";
import type { Centrality } from "../api/rows";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { sparkline } from "./geometry";
import { MOST_EDGES } from "./graph";

const MOST_LOOSE_NODES = 30;
const MOST_SPARKLINES = 200;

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
  const first = useRows(run.id, "fit", { where: [inSeries], limit: 1 }).rows[0]?.target ?? "";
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

/** What the drawn edges and the nodes are worth at each time of a series. */
export function useChanges(run: Run, series: string, centrality: Centrality) {
  const edges = useRows(run.id, "effects", {
    where: [
      ["series", "eq", series],
      ["kind", "eq", "regulator"],
      ["rank", "le", MOST_EDGES],
    ],
    columns: ["time", "rank", "weight", "influence"],
  }).rows;
  const nodes = useRows(run.id, "importance", {
    where: [
      ["series", "eq", series],
      [centrality, "ne", 0],
    ],
    columns: ["time", "node", centrality],
  }).rows;
  return useMemo(
    () => ({ edges, nodes: nodes.map((row) => ({ ...row, value: row[centrality] })) }),
    [edges, nodes, centrality],
  );
}
