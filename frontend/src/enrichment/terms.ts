import { useQuery } from "@tanstack/react-query";
import { factsOf, type Run, recentRunsQuery } from "../api/runs";
import { sliceQuery } from "../api/tables";
import { moduleName } from "../run/selection";
import type { Term } from "./rows";

export const ENRICH = "enrich";
const MOST_TERMS = 5000;

export function enriched(run: Run) {
  return { where: [["q_value", "le", factsOf(run).fdr ?? 0]] as const, limit: MOST_TERMS };
}

/** The enriched sets of a run of `enrich`, by group, the most significant first. */
export function termsQuery(run: Run) {
  return {
    ...sliceQuery<Term>(run.id, "enrichment", enriched(run)),
    select: byGroup,
  };
}

/** The same for the modules of a run, from the latest time that they were tested. */
export function useModuleTerms(run: Run): Map<string, Term[]> | undefined {
  const { data: runs } = useQuery(recentRunsQuery(run.subject?.id));
  const latest = runs?.items.find(
    ({ analysis, inputs, status }) =>
      analysis === ENRICH && inputs.modules === run.id && status === "succeeded",
  );
  return useQuery({ ...termsQuery(latest ?? run), enabled: latest !== undefined }).data;
}

/** "HALLMARK_G2M_CHECKPOINT" can wrap once it has spaces. */
export function readable(set: string): string {
  return set.replaceAll("_", " ");
}

function byGroup({ rows }: { rows: Term[] }): Map<string, Term[]> {
  return Map.groupBy(rows, groupOf);
}

export function groupOf({ module }: Pick<Term, "module">): string {
  return typeof module === "number" ? moduleName(module) : module;
}
