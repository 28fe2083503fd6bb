import { tsvFormatRows } from "d3-dsv";
import type { Dataset } from "../api/uploads";

export const COLUMNS = ["sample", "time", "series", "condition", "batch"] as const;
export type Column = (typeof COLUMNS)[number];

export interface Row extends Record<Column, string> {
  include: boolean;
}

/** A sample sheet as it is typed. The server makes sense of the cells. */
export interface Sheet {
  unit: string;
  rows: Row[];
}

export interface Cell {
  row: number;
  column: Column;
}

/** What the reader calls the series of a file that names none. */
const ONLY_SERIES = "1";

export function sheetOf({ sheet, time_unit }: Pick<Dataset, "sheet" | "time_unit">): Sheet {
  // Series that only repeat the conditions stay blank, so that they follow a corrected condition.
  const named = sheet.some(
    ({ series, condition }) => series && series !== (condition ?? ONLY_SERIES),
  );
  const rows = sheet.map(({ sample, time, series, condition, batch, include }) => ({
    sample,
    time: String(time ?? ""),
    series: (named && series) || "",
    condition: condition ?? "",
    batch: batch ?? "",
    include,
  }));
  return { unit: time_unit ?? "", rows };
}

export function asText({ unit, rows }: Sheet): string {
  const header = COLUMNS.map((name) => (name === "time" && unit ? `time (${unit})` : name));
  return tsvFormatRows([
    [...header, "include"],
    ...rows.map((row) => [...COLUMNS.map((name) => row[name]), row.include ? "yes" : "no"]),
  ]);
}

export function changed(sheet: Sheet, change: (row: Row, index: number) => Partial<Row>): Sheet {
  return { ...sheet, rows: sheet.rows.map((row, index) => ({ ...row, ...change(row, index) })) };
}

/** Repeats the cells from row `first` to the given one, down the rest of their column. */
export function filledDown(sheet: Sheet, { row: last, column }: Cell, first = last): Sheet {
  const pattern = sheet.rows.slice(first, last + 1).map((row) => row[column]);
  return changed(sheet, (_, index) =>
    index > last ? { [column]: pattern[(index - first) % pattern.length] } : {},
  );
}
