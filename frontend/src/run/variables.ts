import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { factsOf, hasTable, type Run } from "../api/runs";
import { fetchRows } from "../api/tables";

import type { Aliases } from "../ui/aliases";

const NONE: Aliases = new Map();

/** The first alias of each variable that has one. */
export function aliasesQuery(run: Run) {
  return queryOptions({
    queryKey: ["aliases", run.id],
    async queryFn(): Promise<Aliases> {
      const rows = await fetchRows(run, "variables", {
        where: [["alias", "contains", ""]],
        columns: ["variable", "alias"],
      });
      return new Map(rows.map(({ variable, alias }) => [variable, alias]));
    },
    staleTime: Infinity,
  });
}

export function useAliases(run: Run): Aliases {
  return useSuspenseQuery(aliasesQuery(run)).data;
}

/** A module has no alias, even if a variable shares its name. */
export function useNodeAliases(run: Run): Aliases {
  const aliases = useAliases(run);
  return factsOf(run).level === "modules" ? NONE : aliases;
}

/** Why a variable was set aside, if it was. */
export function useReason(run: Run, name: string): string | null {
  return useSuspenseQuery({
    queryKey: ["reason", run.id, name],
    async queryFn() {
      const [row] = await fetchRows(run, "variables", { where: [["variable", "eq", name]] });
      return row?.reason ?? null;
    },
    staleTime: Infinity,
  }).data;
}

export function hasNetwork(run: Run): boolean {
  const undrawn = factsOf(run).self_edges ?? 0;
  return hasTable(run, "effects") || run.tables.some((t) => t.name === "edges" && t.rows > undrawn);
}
