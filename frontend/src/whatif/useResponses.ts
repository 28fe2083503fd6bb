import { useMemo } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";

const LEAST_LISTED = 0.02; // standard deviations
const LEAST_DRAWN = 0.1;
const MOST_DRAWN = 60;

/** Those that an intervention moves without setting them. */
export function useResponders(run: Run, intervention: string) {
  const { rows } = useRows(run.id, "responses", { where: [["intervention", "eq", intervention]] });
  return useMemo(
    () => rows.filter((row) => !row.set && Math.abs(row.peak) >= LEAST_LISTED),
    [rows],
  );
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
  return useMemo(() => {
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
      times: [...new Set(courses.map((row) => row.time))],
      sizeAt: (node: string, index: number) => byNode.get(node)?.[index]?.size ?? 0,
    };
  }, [responses, routes, courses]);
}
