import { moduleName, moduleNumber, type Selection } from "../run/selection";

const NAMED = [
  "variable",
  "node",
  "source",
  "target",
  "name",
  "origin",
  "via",
  "neighbor",
  "intervention",
];

/** The name in a cell, if its column holds variables, nodes or modules. */
export function nameIn(column: string, value: unknown): string | undefined {
  if (column === "module" && typeof value === "number") return moduleName(value);
  return NAMED.includes(column) && typeof value === "string" ? value : undefined;
}

/** For each of a table's columns that the selection speaks of, the value that it has there. */
export function selectedValues(
  columns: string[],
  {
    node,
    source,
    variable,
    series,
    time,
  }: Pick<Selection, "node" | "source" | "variable" | "series" | "time">,
): Map<string, string | number> {
  const values: Record<string, string | number | null | undefined> = {
    variable: variable ?? (columns.includes("module") ? null : node),
    module: moduleNumber(node),
    node,
    name: node,
    source: source ?? node,
    target: node,
    series,
    time: time !== null && Number.isFinite(Number(time)) ? Number(time) : null,
  };
  return new Map(
    columns.flatMap((column) => {
      const value = values[column];
      return value === null || value === undefined ? [] : [[column, value] as const];
    }),
  );
}
