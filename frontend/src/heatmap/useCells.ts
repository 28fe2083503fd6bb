import { useSuspenseQuery } from "@tanstack/react-query";
import { hasTable, type Run } from "../api/runs";
import { fetchRows } from "../api/tables";
import { count } from "../ui/format";
import type { Cell } from "./arrange";

/** About as many as a screen has lines of pixels. */
const MOST_LINES = 500;

export function hasHeatmap(run: Run): boolean {
  return hasTable(run, "profiles") || hasTable(run, "fit") || hasTable(run, "change_profiles");
}

interface Wanted {
  series: string;
  /** Among the rows, however they rank. */
  variables: string[];
  /** The only one to show. */
  module?: number;
}

/** The values of a run's leading variables, and in words which those are. */
export function useCells(run: Run, wanted: Wanted): { cells: Cell[]; note: string } {
  return useSuspenseQuery({
    queryKey: ["heat map", run.id, wanted],
    async queryFn() {
      const read = hasTable(run, "profiles")
        ? ofModules
        : hasTable(run, "fit")
          ? ofNetwork
          : ofChanges;
      const { cells, which } = await read(run, wanted);
      const shown = new Set(cells.map((cell) => cell.variable)).size;
      const all = run.tables.find(({ name }) => name === "variables")?.rows ?? shown;
      const note =
        shown < all
          ? `${shown} of ${count(all, "variable")}: ${which}.`
          : `All ${count(shown, "variable")}.`;
      return { cells, note };
    },
    staleTime: Infinity,
    structuralSharing: false,
  }).data;
}

/** The highest rank up to which the members of modules of these sizes fit in so many lines. */
export function ranksThatFit(sizes: number[], lines = MOST_LINES): number {
  let left = lines;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return Math.max(1, share);
    left -= size;
  }
  return lines;
}

async function ofModules(run: Run, { series, variables, module }: Wanted) {
  const inSeries = ["series", "eq", series] as const;
  const curves = await fetchRows(run, "module_curves", { where: [inSeries] });
  const sizes = new Map(curves.map((row) => [row.module, row.size]));
  const most = module ? MOST_LINES : ranksThatFit([...sizes.values()]);
  const conditions = [
    [inSeries, ["member_rank", "le", most], ...(module ? [["module", "eq", module] as const] : [])],
    ...variables.map((name) => [inSeries, ["variable", "eq", name]] as const),
  ] as const;
  const slices = await Promise.all(
    conditions.map((where) => fetchRows(run, "profiles", { where })),
  );
  const isCut = [...sizes].some(([number, size]) => size > most && number === (module ?? number));
  const members = isCut ? `the ${most} most probable members` : "all members";
  return { cells: slices.flat(), which: `${members} of ${module ? "this" : "each"} module` };
}

async function ofNetwork(run: Run, { series, variables }: Wanted) {
  const conditions = [
    ["rank", "le", MOST_LINES] as const,
    ...variables.map((name) => ["target", "eq", name] as const),
  ];
  const slices = await Promise.all(
    conditions.map((one) =>
      fetchRows(run, "fit", {
        where: [["series", "eq", series], one],
        columns: ["target", "time", "observed"],
      }),
    ),
  );
  const fitted = await fetchRows(run, "fit", { where: [["rank", "ge", MOST_LINES + 1]], limit: 1 });
  return {
    cells: slices
      .flat()
      .map((row) => ({ variable: row.target, time: row.time, value: row.observed })),
    which: fitted.length ? "those with the most confident edges" : "those that were fitted",
  };
}

async function ofChanges(run: Run, { series }: Wanted) {
  const cells = await fetchRows(run, "change_profiles", { where: [["series", "eq", series]] });
  return { cells, which: "those that change most clearly" };
}
