import { type Aliases, withAlias } from "../ui/aliases";
import { shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure, plain, SYMBOLS, type Trace, timeAxis } from "./figure";
import { LEGEND_ABOVE } from "./legend";

export const MOST_LEADERS = 6;

interface Courses {
  /** A node is worth zero at a time without a row. */
  rows: { time: number; node: string; value: number }[];
  times: number[];
  measure: string;
  unit: string | null | undefined;
  aliases?: Aliases;
  selected?: string[];
}

/** The nodes that reach the highest values, and the selected ones, across the whole course. */
export function importanceFigure(courses: Courses, palette: Palette): Figure {
  const { rows, times, measure, unit, aliases, selected = [] } = courses;
  const byNode = Map.groupBy(rows, (row) => row.node);
  const leaders = [...byNode]
    .map(([node, own]) => ({ node, peak: Math.max(...own.map((row) => row.value)) }))
    .filter(({ peak }) => peak > 0)
    .sort((a, b) => b.peak - a.peak)
    .slice(0, MOST_LEADERS)
    .map(({ node }) => node);
  const data = [...new Set([...leaders, ...selected])].map((node, index): Trace => {
    const values = new Map(byNode.get(node)?.map((row) => [row.time, row.value]));
    const color = leaders.includes(node) ? palette.curves[index] : palette.text;
    const isSelected = selected.includes(node);
    return {
      name: plain(shortened(withAlias(node, aliases), 26)),
      x: times,
      y: times.map((time) => values.get(time) ?? 0),
      customdata: times.map(() => node),
      mode: times.length > 30 ? "lines" : "lines+markers",
      line: { color, width: isSelected ? 3.5 : 1.5 },
      marker: { size: 5, symbol: SYMBOLS[index % SYMBOLS.length] },
      opacity: isSelected || !selected.length ? 1 : 0.6,
      hovertemplate: "%{y:.3~g} at %{x}",
    };
  });
  return {
    data,
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      hoverdistance: -1,
      xaxis: timeAxis(palette, unit),
      yaxis: { ...axis(palette, measure), rangemode: "tozero" },
    },
  };
}
