import { axis, baseLayout, type Figure, plain, type Trace, timeAxis } from "../figures/figure";
import { zColours } from "../figures/heatmap";
import { LEGEND_ABOVE } from "../figures/legend";
import { moduleName } from "../run/selection";
import { type Aliases, withAlias } from "../ui/aliases";
import { count, shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import type { Arranged, Line, Order } from "./arrange";

const MOST_NAMED = 40;

interface Options {
  order: Order;
  unit: string | null | undefined;
  aliases?: Aliases;
  /** What is marked. */
  variables?: string[];
  module?: number;
}

/** Variables by time. A point's `y` is the index of its line. */
export function resultHeatmap(
  { times, lines }: Arranged,
  options: Options,
  palette: Palette,
): Figure {
  const { order, unit, aliases, variables = [], module } = options;
  const names = lines.map(({ variable }) => plain(shortened(withAlias(variable, aliases), 30)));
  const rowsWhere = (test: (line: Line) => boolean) =>
    lines.flatMap((line, row) => (test(line) ? [row] : []));
  const marked = rowsWhere((line) => variables.includes(line.variable));
  const members = rowsWhere((line) => module !== undefined && line.module === module);
  const isGrouped = order === "module" && lines[0]?.module !== undefined;
  const groups = isGrouped ? [...Map.groupBy(lines.keys(), (row) => lines[row]?.module ?? 0)] : [];
  const ticks =
    lines.length <= MOST_NAMED
      ? names.map((name, row) => ({ name, row }))
      : groups.map(([number, rows]) => ({
          name: moduleName(number),
          row: (rows[0] ?? 0) + (rows.length - 1) / 2,
        }));
  const across = { xref: "x domain", x0: 0, x1: 1 } as const;
  const labels = lines.map((line, row) => {
    const label = `${names[row]}${line.module ? `, in ${moduleName(line.module)}` : ""}`;
    return times.map(() => label);
  });
  const strip: Trace = {
    name: `Members of ${moduleName(module ?? 0)}`,
    x: members.flatMap(() => [0, 0, null]),
    y: members.flatMap((row) => [row - 0.5, row + 0.5, null]),
    xaxis: "x2",
    mode: "lines",
    line: { color: palette.curves[0], width: 7 },
    hoverinfo: "skip",
  };
  const title = `${count(lines.length, "variable")}, by ${isGrouped ? "module and " : ""}time of peak`;
  return {
    data: [
      {
        type: "heatmap",
        x: times,
        z: lines.map((line) => line.values),
        ...zColours(palette),
        // Plotly's typings know only flat lists of labels; a heat map takes one list for each row.
        text: labels as unknown as string[],
        hovertemplate: "%{text}<br>%{z:+.1f} at %{x}<extra></extra>",
      },
      strip,
    ],
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      margin: { l: 8, r: 8, t: 26, b: 8, pad: 3 },
      xaxis: { ...timeAxis(palette, unit), domain: [0, 0.98] },
      xaxis2: { visible: false, fixedrange: true, domain: [0.984, 1] },
      yaxis: {
        ...axis(palette, title),
        range: [lines.length - 0.5, -0.5],
        showgrid: false,
        showticklabels: ticks.length > 0,
        tickvals: ticks.map((tick) => tick.row),
        ticktext: ticks.map((tick) => tick.name),
      },
      shapes: [
        {
          type: "rect",
          ...across,
          yref: "paper",
          y0: 0,
          y1: 1,
          layer: "below",
          fillcolor: palette.member,
          line: { width: 0 },
        },
        ...groups.slice(1).map(([, [first = 0]]) => ({
          type: "line" as const,
          ...across,
          y0: first - 0.5,
          y1: first - 0.5,
          line: { color: palette.muted, width: 1 },
        })),
        ...marked.map((row) => ({
          type: "rect" as const,
          ...across,
          y0: row - 0.5,
          y1: row + 0.5,
          line: { color: palette.text, width: 1 },
        })),
      ],
      annotations: marked.map((row) => ({
        text: `<b>${names[row]}</b>`,
        xref: "paper",
        x: 0,
        xanchor: "left",
        y: row - 0.5,
        yanchor: "bottom",
        bgcolor: palette.paper,
        showarrow: false,
      })),
    },
  };
}
