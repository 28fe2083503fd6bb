import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { cache } from "./cache";
import { api, body, type Schemas } from "./client";
import type { Rows } from "./rows";
import { hasTable, type Run } from "./runs";

const MOST_ROWS_PER_CALL = 200_000;

type ColumnOf<Row> = Row extends unknown ? keyof Row : never;
type Operator = "eq" | "ne" | "le" | "ge" | "contains";
type Condition<Column> = readonly [Column, Operator, string | number | boolean];

/** Part of a table. Without a limit it is every row that matches. */
interface Slice<Row, Column> {
  where?: readonly Condition<ColumnOf<Row>>[];
  columns?: readonly Column[];
  offset?: number;
  limit?: number;
}

export type TableSlice = Schemas["TableSlice"];

export interface SliceRequest {
  where: string[];
  columns: string | undefined;
  offset: number;
  limit: number;
}

let readSlice = (id: string, name: string, query: SliceRequest): Promise<TableSlice> =>
  body(api.GET("/api/v1/runs/{id}/tables/{name}", { params: { path: { id, name }, query } }));

/** For a report, which has no server. */
export function readTablesFrom(source: typeof readSlice): void {
  readSlice = source;
}

export function sliceQuery<Row>(
  id: string,
  name: string,
  { where = [], columns, offset = 0, limit = Infinity }: Slice<Row, keyof Row>,
) {
  const filter = { where: where.map((parts) => parts.join(":")), columns: columns?.join(",") };
  return queryOptions({
    queryKey: ["table", id, name, filter, offset, limit],
    async queryFn() {
      let rows: Row[] = [];
      for (;;) {
        const query = {
          ...filter,
          offset: offset + rows.length,
          limit: Math.min(limit - rows.length, MOST_ROWS_PER_CALL),
        };
        const { total, columns } = await readSlice(id, name, query);
        rows = rows.concat(toRows(columns) as Row[]);
        if (rows.length >= Math.min(limit, total - offset)) {
          return { total, columns: Object.keys(columns), rows };
        }
      }
    },
    // A result never changes.
    staleTime: Infinity,
    structuralSharing: false,
  });
}

/** A slice of a table whose columns the page knows. Suspends until the rows are there. */
export function useRows<Name extends keyof Rows, Column extends keyof Rows[Name]>(
  id: string,
  name: Name,
  slice: Slice<Rows[Name], Column> = {},
): { total: number; rows: Pick<Rows[Name], Column>[] } {
  return useSuspenseQuery(sliceQuery<Rows[Name]>(id, name, slice)).data;
}

/** The same outside a component. A table that the run lacks has no rows. */
export async function fetchRows<Name extends keyof Rows, Column extends keyof Rows[Name]>(
  run: Run,
  name: Name,
  slice: Slice<Rows[Name], Column>,
): Promise<Pick<Rows[Name], Column>[]> {
  if (!hasTable(run, name)) return [];
  return (await cache.fetchQuery(sliceQuery<Rows[Name]>(run.id, name, slice))).rows;
}

function toRows(columns: Record<string, unknown[]>): Record<string, unknown>[] {
  const entries = Object.entries(columns);
  return (entries[0]?.[1] ?? []).map((_, index) => {
    const row: Record<string, unknown> = {};
    for (const [name, values] of entries) row[name] = values[index];
    return row;
  });
}
