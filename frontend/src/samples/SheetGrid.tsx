import { type ClipboardEvent, type CSSProperties, type KeyboardEvent, useState } from "react";
import type { Dataset } from "../api/uploads";
import { heading } from "../ui/format";
import classes from "./SheetGrid.module.css";
import { type Cell, COLUMNS, type Column, type Row } from "./sheet";

const ROW_PIXELS = 26;
// Only the rows in view and some around them are drawn, so 5,000 samples are as quick as 50.
const [ROWS_DRAWN, ROWS_ABOVE] = [45, 15];
const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

interface Props {
  rows: Row[];
  /** What the data say of each sample, by its name. */
  facts: ReadonlyMap<string, Dataset["sheet"][number]>;
  onChange: (change: Partial<Row>, from: number, to?: number) => void;
  onFocus: (cell: Cell) => void;
  onPaste: (cell: Cell, text: string) => void;
}

export function SheetGrid({ rows, facts, onChange, onFocus, onPaste }: Props) {
  const [inView, setInView] = useState(0);
  const [ticked, setTicked] = useState<number | null>(null);
  const first = Math.max(0, Math.min(inView - ROWS_ABOVE, rows.length - ROWS_DRAWN));
  const drawn = rows.slice(first, first + ROWS_DRAWN);

  const longest = rows.reduce((most, { sample }) => Math.max(most, sample.length), 0);
  const widths: Partial<Record<Column, number>> = { sample: Math.min(320, 60 + 7 * longest) };

  function tick(row: number, include: boolean, isStretch: boolean) {
    const other = isStretch ? (ticked ?? row) : row;
    onChange({ include }, Math.min(row, other), Math.max(row, other));
    setTicked(row);
  }

  function paste(event: ClipboardEvent, cell: Cell) {
    const text = event.clipboardData.getData("text/plain");
    if (!/[\t\r\n]/.test(text)) return;
    event.preventDefault();
    onPaste(cell, text);
  }

  return (
    <div
      className={classes.frame}
      style={{ "--row": `${ROW_PIXELS}px` } as CSSProperties}
      onScroll={({ currentTarget }) => setInView(Math.floor(currentTarget.scrollTop / ROW_PIXELS))}
    >
      <table className={classes.grid} aria-label="Samples">
        <thead>
          <tr>
            <th style={{ width: 44 }} className={classes.fact}>
              Line
            </th>
            {COLUMNS.map((column) => (
              <th key={column} style={{ width: widths[column] }}>
                {heading(column)}
              </th>
            ))}
            <th style={{ width: 64 }}>Include</th>
            <th style={{ width: 52 }} className={classes.fact} title="Its missing values">
              Gaps
            </th>
            <th style={{ width: 62 }} className={classes.fact} title="The sum of its values">
              Total
            </th>
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: first * ROW_PIXELS }} />
          {drawn.map((entry, offset) => {
            const row = first + offset;
            const { sample, include } = entry;
            const { missing, total } = facts.get(sample) ?? {};
            return (
              <tr key={row} data-out={!include || undefined}>
                {/* As in the file, whose first line is the header, and so as in a refusal. */}
                <td className={classes.fact}>{row + 2}</td>
                {COLUMNS.map((column) => (
                  <td key={column}>
                    <input
                      type="text"
                      aria-label={`${heading(column)} of ${sample}`}
                      title={entry[column]}
                      data-cell={`${column}${row}`}
                      data-wanted={(column === "time" && include && !entry.time) || undefined}
                      placeholder={column === "series" ? entry.condition : undefined}
                      readOnly={column === "sample"}
                      spellCheck={false}
                      value={entry[column]}
                      onChange={({ target }) => onChange({ [column]: target.value }, row)}
                      onFocus={() => onFocus({ row, column })}
                      onKeyDown={(event) => move(event, { row, column })}
                      onPaste={(event) => paste(event, { row, column })}
                    />
                  </td>
                ))}
                <td className={classes.tick}>
                  <input
                    type="checkbox"
                    aria-label={`Include ${sample}`}
                    checked={include}
                    onChange={({ nativeEvent }) =>
                      tick(row, !include, (nativeEvent as MouseEvent).shiftKey)
                    }
                  />
                </td>
                <td className={classes.fact}>{missing?.toLocaleString("en-US")}</td>
                <td className={classes.fact}>{typeof total === "number" && BRIEF.format(total)}</td>
              </tr>
            );
          })}
          <tr style={{ height: (rows.length - first - drawn.length) * ROW_PIXELS }} />
        </tbody>
      </table>
    </div>
  );
}

const BRIEF = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

function move(event: KeyboardEvent, { row, column }: Cell) {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const next = event.currentTarget
    .closest("table")
    ?.querySelector<HTMLInputElement>(`[data-cell=${column}${row + step}]`);
  next?.focus();
  next?.select();
}
