import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { nearestTime, useSelection } from "../run/selection";
import { tellingTime } from "./telling";

const LEAST_LISTED = 0.02; // standard deviations
const LEAST_DRAWN = 0.1;
const MOST_DRAWN = 60;

/** Those that an intervention has moved by this time without setting them, furthest first. */
export function useResponders(run: Run, intervention: string, time: number, isEnd: boolean) {
  const where = [["intervention", "eq", intervention]] as const;
  const ends = useRows(run.id, "responses", { where }).rows;
  const courses = useRows(run.id, "response_courses", { where }).rows;
  return useMemo(() => {
    const now = new Map(courses.filter((row) => row.time === time).map((r) => [r.variable, r]));
    return ends
      .filter((end) => !end.set && (isEnd || now.has(end.variable)))
      .map((end) => ({ ...end, ...now.get(end.variable) }))
      .filter((row) => Math.abs(row.size) >= LEAST_LISTED)
      .sort((a, b) => Math.abs(b.size) - Math.abs(a.size));
  }, [ends, courses, time, isEnd]);
}

/** One intervention: whom it sets, who responds, and the edges along which the response runs. */
export function useResponses(run: Run, intervention: string) {
  const where = [["intervention", "eq", intervention]] as const;
  const responses = useRows(run.id, "responses", {
    where,
    columns: ["variable", "set", "peak"],
  }).rows;
  const routes = useRows(run.id, "routes").rows;
  const courses = useRows(run.id, "response_courses", {
    where,
    columns: ["variable", "time", "size"],
  }).rows;
  const [selection] = useSelection();
  const found = useMemo(() => {
    const byNode = Map.groupBy(courses, (row) => row.variable);
    const nodes = responses
      .filter((row) => row.set || (Math.abs(row.peak) >= LEAST_DRAWN && byNode.has(row.variable)))
      .slice(0, MOST_DRAWN)
      .map((row) => row.variable);
    const set = responses.filter((row) => row.set).map((row) => row.variable);
    const free = new Set(nodes.filter((node) => !set.includes(node)));
    return {
      set,
      nodes,
      edges: routes.filter(({ source, target }) => nodes.includes(source) && free.has(target)),
      opening: tellingTime(courses.filter((row) => free.has(row.variable))),
      times: [...new Set(courses.map((row) => row.time))],
      sizeAt: (node: string, index: number) => byNode.get(node)?.[index]?.size ?? 0,
    };
  }, [responses, routes, courses]);
  const { times, opening = times.at(-1) } = found;
  return { ...found, index: nearestTime(times, selection.time ?? String(opening)) };
}
