import type { SliceRequest, TableSlice } from "../api/tables";

/** The first rows, or all, that meet some conditions, as `report/excerpts.py` took them. */
export interface Excerpt extends TableSlice {
  table: string;
  where: [column: string, operator: string, value: unknown][];
  hasAllColumns: boolean;
}

/** What the server would answer. It fails rather than give fewer rows or columns than that. */
export function sliceOf(excerpts: Excerpt[], table: string, request: SliceRequest): TableSlice {
  const { where, offset, limit } = request;
  for (const excerpt of excerpts) {
    const isUsable = excerpt.table === table && (request.columns || excerpt.hasAllColumns);
    const held = isUsable && meeting(excerpt, where);
    if (!held) continue;
    const names = request.columns?.split(",") ?? Object.keys(held.columns);
    const end = Math.min(offset + limit, held.total);
    if (names.every((name) => (held.columns[name]?.length ?? -1) >= end)) {
      const columns = names.map((name) => [name, held.columns[name]?.slice(offset, end)]);
      return { total: held.total, columns: Object.fromEntries(columns) };
    }
  }
  throw new Error(`The report lacks rows of '${table}' that a figure needs (${where.join(", ")}).`);
}

/** The excerpt, if these are its conditions, or part of it, if one has a lower bound for its `le`. */
function meeting(excerpt: Excerpt, where: string[]): TableSlice | undefined {
  if (where.length !== excerpt.where.length) return undefined;
  const [other, ...more] = excerpt.where.filter((parts) => !where.includes(parts.join(":")));
  if (!other) return excerpt;

  const [column, operator, held] = other;
  const start = `${column}:le:`;
  const bound = Number(where.find((text) => text.startsWith(start))?.slice(start.length));
  const values = excerpt.columns[column] as number[] | undefined;
  const isWithin = operator === "le" && bound <= Number(held) && !more.length;
  if (!isWithin || values?.length !== excerpt.total) return undefined;
  const kept = values.flatMap((value, row) => (value <= bound ? row : []));
  const columns = Object.entries(excerpt.columns).map(([name, all]) => [
    name,
    kept.map((row) => all[row]),
  ]);
  return { total: kept.length, columns: Object.fromEntries(columns) };
}
