import type { Variable } from "../api/rows";
import { hasTable, type Run } from "../api/runs";
import { fetchRows } from "../api/tables";
import { moduleName, type Selection } from "./selection";
import { hasNetwork } from "./variables";

const MOST_FETCHED = 500;
const MOST_SHOWN = 8;

export interface Hit {
  name: string;
  /** The alias that matched, or else the first. */
  alias: string | null;
  note: string | null;
  selection: Partial<Selection>;
}

/** The variables whose name or alias holds the text, closest first, and where each one went. */
export async function findVariables(run: Run, text: string): Promise<Hit[]> {
  // A short name is part of more names than are fetched, so it is asked for by itself too.
  const conditions = [
    ["variable", "eq", text],
    ["alias", "eq", text],
    ["variable", "contains", text],
    ["aliases", "contains", text],
  ] as const;
  const found = await Promise.all(
    conditions.map((one) => fetchRows(run, "variables", { where: [one], limit: MOST_FETCHED })),
  );
  const closest = [...new Map(found.flat().map((row) => [row.variable, row])).values()]
    .map((row) => ({ row, match: shortestMatch(row, text) }))
    .sort((a, b) => a.match.length - b.match.length)
    .slice(0, MOST_SHOWN);
  return Promise.all(
    closest.map(async ({ row, match }) => ({
      name: row.variable,
      alias: match === row.variable ? row.alias : match,
      ...(await whereabouts(run, row)),
    })),
  );
}

function shortestMatch({ variable, aliases }: Variable, text: string): string {
  const matches = [variable, ...(aliases?.split(", ") ?? [])]
    .filter((name) => name.toLowerCase().includes(text.toLowerCase()))
    .sort((a, b) => a.length - b.length);
  return matches[0] ?? aliases ?? variable;
}

async function whereabouts(
  run: Run,
  { variable, reason }: Variable,
): Promise<Pick<Hit, "note" | "selection">> {
  const note = reason && `set aside: ${reason}`;
  const inChanges = { note, selection: { tab: "changes", variable } };
  if (reason && hasTable(run, "changes")) return inChanges;
  if (hasTable(run, "module_curves")) {
    const [row] = await fetchRows(run, "modules", { where: [["variable", "eq", variable]] });
    const node = moduleName(row?.module ?? 0);
    return { note: note ?? node, selection: { tab: "modules", node, variable } };
  }
  const here = { node: variable, variable };
  if (!hasTable(run, "changes")) return { note, selection: here };
  return hasNetwork(run) ? { note, selection: { tab: "network", ...here } } : inChanges;
}
