import { tsvParseRows } from "d3-dsv";
import { count } from "../ui/format";
import { type Cell, COLUMNS, changed, type Row, type Sheet } from "./sheet";

const FIELDS = [...COLUMNS, "include"] as const;
type Field = (typeof FIELDS)[number];

const TIME = /^time\s*(?:\((.+)\))?$/i;
const NO = /^(no?|false|0)$/i;

export interface Pasted {
  sheet: Sheet;
  /** What was done, for the user. */
  report: string;
}

/**
 * Cells from a spreadsheet. Rows go by sample name if they carry one, and else down from `at`.
 * Null for a whole sheet under headers other than the editor's: that is one for the reader.
 */
export function pasted(sheet: Sheet, at: Cell, text: string): Pasted | null {
  const block = tsvParseRows(text.replace(/[\r\n]+$/, "")).map((row) => row.map((c) => c.trim()));
  const top = block[0] ?? [];
  const names = new Set(sheet.rows.map((row) => row.sample));
  const titles = top.map(fieldOf);
  const fromCursor = FIELDS.slice(FIELDS.indexOf(at.column));
  if (titles.every((title) => title !== undefined)) {
    const unit = top.map((title) => TIME.exec(title)?.[1]).find(Boolean) ?? sheet.unit;
    return placed({ ...sheet, unit }, 0, titles, block.slice(1));
  }
  const key = top.findIndex((_, column) => holdsNames(block, column, names));
  if (key === 0 && names.has(top[0] ?? "")) {
    const fields = at.column === "sample" ? FIELDS : (["sample", ...fromCursor] as const);
    // Samples may be named 1, 2, 3, and times look just the same.
    const isName = at.column === "sample" || (top.length > 1 && Number.isNaN(Number(top[0])));
    if (isName) return placed(sheet, 0, fields, block);
  }
  const hasHeader = top.every((cell) => Number.isNaN(Number.parseFloat(cell)));
  const isForeign = key >= 0 && !names.has(top[key] ?? "") && hasHeader;
  if (top.length > 1 && (isForeign || titles.includes("time"))) return null;
  const fields = fromCursor.filter((field) => field !== "sample");
  return placed(sheet, at.row, fields, block);
}

function fieldOf(title: string): Field | undefined {
  return TIME.test(title) ? "time" : FIELDS.find((field) => field === title.toLowerCase());
}

function holdsNames(block: string[][], column: number, names: Set<string>): boolean {
  const found = block.filter((cells) => names.has(cells[column] ?? "")).length;
  return 2 * found >= Math.min(block.length, names.size);
}

function placed(sheet: Sheet, first: number, fields: readonly Field[], block: string[][]): Pasted {
  const key = fields.indexOf("sample");
  const byName = new Map(block.map((cells) => [cells[key], cells]));
  const sources = sheet.rows.map(({ sample }, index) =>
    key < 0 ? block[index - first] : byName.get(sample),
  );
  const used = new Set(sources);
  const spare = block.filter((cells) => !used.has(cells));
  const filled = `Filled ${block.length - spare.length} of ${count(sheet.rows.length, "row")}`;
  const why = key < 0 ? "did not fit" : `matched no sample or came twice, as '${spare[0]?.[key]}'`;
  const lost = spare.length ? ` ${count(spare.length, "pasted row")} ${why}.` : "";
  return {
    sheet: changed(sheet, (_, index) => entries(fields, sources[index] ?? [])),
    report: `${filled}${key < 0 ? "" : " by sample name"}.${lost}`,
  };
}

function entries(fields: readonly Field[], cells: string[]): Partial<Row> {
  return Object.fromEntries(
    fields.slice(0, cells.length).map((field, column) => {
      const cell = cells[column] ?? "";
      return [field, field === "include" ? !NO.test(cell) : cell];
    }),
  );
}
