import { standardised } from "../figures/heatmap";

export type Order = "module" | "peak";

export interface Cell {
  variable: string;
  time: number;
  value: number | null;
  module?: number;
}

export interface Line {
  variable: string;
  module?: number;
  /** One z-score for each time. */
  values: (number | null)[];
}

export interface Arranged {
  times: number[];
  lines: Line[];
}

/** One line for each variable, with repeats averaged: earliest peak first, within its module or over all. */
export function arrange(cells: Cell[], order: Order): Arranged {
  const times = [...new Set(cells.map((cell) => cell.time))].sort((a, b) => a - b);
  const lines = [...Map.groupBy(cells, (cell) => cell.variable)].map(([variable, own]) => {
    const measured = Map.groupBy(
      own.filter((cell) => cell.value !== null),
      (cell) => cell.time,
    );
    const values = standardised(times.map((time) => mean(measured.get(time))));
    return { variable, module: own[0]?.module, values, peak: peakOf(values) };
  });
  const group = (line: Line) => (order === "module" ? (line.module ?? 0) : 0);
  return { times, lines: lines.sort((a, b) => group(a) - group(b) || a.peak - b.peak) };
}

function mean(cells: Cell[] | undefined): number | null {
  return cells ? cells.reduce((sum, cell) => sum + (cell.value ?? 0), 0) / cells.length : null;
}

/** The step of the highest value, nudged towards its higher neighbour so that ties run smoothly. */
function peakOf(values: (number | null)[]): number {
  const at = values.indexOf(Math.max(...values.filter((value) => value !== null)));
  return at + Math.tanh((values[at + 1] ?? 0) - (values[at - 1] ?? 0)) / 2;
}
