import { queryOptions } from "@tanstack/react-query";
import { factsOf, hasTable, type Run } from "../api/runs";
import { fetchRows } from "../api/tables";
import { count } from "../ui/format";
import { type Entry, entry } from "./finding";
import { moduleName, type Selection } from "./selection";
import { hasNetwork } from "./variables";

// Where a table repeats the nodes for each seed set, the first sets have named them all.
const MOST_ROWS = 100_000;

/** Every name in a run, with the place that shows it. It is read once, so a search needs no call. */
export function namesQuery(run: Run) {
  return queryOptions({
    queryKey: ["names", run.id],
    async queryFn(): Promise<Entry[]> {
      const [variables, nodes, modules] = await Promise.all([
        variablesOf(run),
        nodesOf(run),
        modulesOf(run),
      ]);
      const known = new Set([...variables, ...modules].map(({ name }) => name));
      return [...variables, ...nodes.filter(({ name }) => !known.has(name)), ...modules];
    },
    staleTime: Infinity,
    structuralSharing: false,
  });
}

async function variablesOf(run: Run): Promise<Entry[]> {
  const [rows, assigned] = await Promise.all([
    fetchRows(run, "variables", {}),
    hasTable(run, "module_curves")
      ? fetchRows(run, "modules", { columns: ["variable", "module"] })
      : [],
  ]);
  const modules = new Map(assigned.map((row) => [row.variable, moduleName(row.module)]));
  const [hasChanges, isNetwork] = [hasTable(run, "changes"), hasNetwork(run)];

  function placeOf(variable: string, isAside: boolean): Partial<Selection> {
    const node = modules.get(variable);
    if (hasChanges && (isAside || !(node || isNetwork)))
      return { tab: "changes", variable, node: null };
    if (node) return { tab: "modules", node, variable };
    return { ...nodePlace(run, variable), ...(hasChanges && { tab: "network" }) };
  }

  return rows.map(({ variable, alias, aliases, reason }) => {
    const others = new Set([alias ?? [], aliases?.split(", ") ?? []].flat());
    const note = reason ? `set aside: ${reason}` : modules.get(variable);
    return entry(variable, placeOf(variable, reason !== null), note, [...others]);
  });
}

async function modulesOf(run: Run): Promise<Entry[]> {
  const rows = await fetchRows(run, "module_curves", {
    where: [["series", "eq", factsOf(run).series?.[0] ?? ""]],
    columns: ["module", "size"],
  });
  return [...new Map(rows.map((row) => [moduleName(row.module), row.size]))].map(([node, size]) =>
    entry(node, { node, variable: null }, `module of ${count(size, "member")}`),
  );
}

/** The nodes of a result on a network, and the names in one on gene sets. */
async function nodesOf(run: Run): Promise<Entry[]> {
  const slice = { columns: ["node"], limit: MOST_ROWS } as const;
  const [origins, pairs, terms, ...listed] = await Promise.all([
    fetchRows(run, "origins", {}),
    fetchRows(run, "alignment", { columns: ["node", "other"] }),
    fetchRows(run, "enrichment", { columns: ["set", "members"], limit: MOST_ROWS }),
    ...(["scores", "neighbors", "calls", "degrees"] as const).map((name) =>
      fetchRows(run, name, slice),
    ),
  ] as const);
  const nodes = [
    ...origins.map((row) => row.origin),
    ...[...listed.flat(), ...pairs].map((row) => row.node),
  ];
  const inTable = (table: string, column: string) => (name: string) =>
    entry(name, { tab: "tables", table, column, filter: name });
  const entries = [
    ...distinct(pairs.map((row) => row.other)).map(inTable("alignment", "other")),
    ...distinct(terms.flatMap((row) => row.members?.split(/,\s*/) ?? [])).map(
      inTable("enrichment", "members"),
    ),
    ...distinct(terms.map((row) => row.set)).map(inTable("enrichment", "set")),
    ...distinct(nodes).map((node) => entry(node, nodePlace(run, node))),
  ];
  return [...new Map(entries.map((one) => [one.name, one])).values()];
}

function nodePlace(run: Run, node: string): Partial<Selection> {
  // A verdict on a whole network has no view of one node.
  const listed = hasTable(run, "mechanisms") && { tab: "tables", table: "degrees", only: ["node"] };
  return { node, variable: node, ...listed };
}

function distinct(names: (string | null)[]): string[] {
  return [...new Set(names)].filter((name) => name !== null);
}
