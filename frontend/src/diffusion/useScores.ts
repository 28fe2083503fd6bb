import { useSuspenseQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Run } from "../api/runs";
import { fetchRows, useRows } from "../api/tables";

/** The drawn nodes of one seed set, and their scores over time if the diffusion followed it. */
export function useScores(run: Run, set: string) {
  const ofSet = ["set", "eq", set] as const;
  const scores = useRows(run.id, "scores", { where: [ofSet, ["drawn", "eq", true]] }).rows;
  const courses = useSuspenseQuery({
    queryKey: ["score courses", run.id, set],
    queryFn: () => fetchRows(run, "score_courses", { where: [ofSet] }),
    staleTime: Infinity,
  }).data;
  return useMemo(() => {
    const byNode = new Map(scores.map((row) => [row.node, row]));
    const courseOf = Map.groupBy(courses, (row) => row.node);
    // Seeds hold so much that they would flatten the rest.
    const others = [...scores, ...courses].filter(({ node }) => !byNode.get(node)?.seed);
    return {
      byNode,
      nodes: [...byNode.keys()],
      times: [...new Set(courses.map((row) => row.time))],
      largest: (others.length ? others : scores).reduce((a, row) => Math.max(a, row.score), 0),
      scoreAt: (node: string, index: number) =>
        (courseOf.get(node)?.[index] ?? byNode.get(node))?.score ?? 0,
    };
  }, [scores, courses]);
}
