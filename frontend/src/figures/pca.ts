import type { Dataset } from "../api/uploads";
import { heading, naturally, shortened, timeLabel } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure, plain, SYMBOLS, type Trace } from "./figure";

const MOST_NAMED = 6;
const TIME_TICKS = 7;
const GROUPINGS = ["condition", "series"] as const;
type Grouping = (typeof GROUPINGS)[number];

/** Samples on their first two components: coloured by time, shaped by group, suspects ringed. */
export function pcaFigure(
  { samples, x, y, explained, suspects }: NonNullable<Dataset["pca"]>,
  sheet: Dataset["sheet"],
  unit: string | null | undefined,
  palette: Palette,
): Figure {
  const described = new Map(sheet.map((row) => [row.sample, row]));
  const points = samples.map((sample, index) => {
    const { time = null, series, condition } = described.get(sample) ?? {};
    return { sample, x: x[index] ?? 0, y: y[index] ?? 0, time, series, condition };
  });
  type Point = (typeof points)[number];
  const at = (some: Point[]) => ({ x: some.map((p) => p.x), y: some.map((p) => p.y) });
  const grouped = (by?: Grouping) => Map.groupBy(points, (point) => (by && point[by]) ?? "");
  const by = GROUPINGS.find((by) => grouped(by).size > 1 && grouped(by).size <= SYMBOLS.length);
  const groups = [...grouped(by)].sort(([a], [b]) => naturally(a, b));
  // Colour goes by the order of the times, as they often crowd at the start.
  const times = [...new Set(points.flatMap(({ time }) => time ?? []))].sort((a, b) => a - b);
  const order = new Map(times.map((time, index) => [time, index]));
  const ticks = [...order.values()].filter(
    (index) => index % Math.ceil(times.length / TIME_TICKS) === 0,
  );
  const hasSeries = grouped("series").size > 1;
  const about = ({ sample, series, time }: Point) =>
    [sample, hasSeries && series, time !== null && `time ${timeLabel(time, unit)}`]
      .filter(Boolean)
      .map((line) => plain(String(line)))
      .join("<br>");

  const dots = groups.map(
    ([, members], index): Trace => ({
      ...at(members),
      text: members.map(about),
      hovertemplate: "%{text}<extra></extra>",
      mode: "markers",
      showlegend: false,
      marker: {
        symbol: SYMBOLS[index],
        size: points.length > 150 ? 6 : 9,
        line: { width: 0.5, color: palette.muted },
        color: times.length ? members.map(({ time }) => order.get(time ?? 0) ?? 0) : palette.accent,
        colorscale: "Viridis",
        cmin: 0,
        cmax: Math.max(1, times.length - 1),
        showscale: index === 0 && times.length > 1,
        colorbar: {
          thickness: 8,
          outlinewidth: 0,
          title: { text: plain(unit ? `Time (${unit})` : "Time") },
          tickvals: ticks,
          ticktext: ticks.map((tick) => timeLabel(times[tick] ?? 0, null)),
        },
      },
    }),
  );
  // Keys of their own, as a legend would otherwise give each group the colour of one time.
  const keys = groups.map(
    ([name], index): Trace => ({
      x: [null],
      y: [null],
      name: plain(shortened(name, 18)),
      mode: "markers",
      marker: { symbol: SYMBOLS[index], size: 8, color: palette.muted },
    }),
  );
  const doubted = new Set(suspects.map(({ sample }) => sample));
  const ringed = points.filter(({ sample }) => doubted.has(sample));
  const rings: Trace = {
    ...at(ringed),
    mode: "markers",
    hoverinfo: "skip",
    showlegend: false,
    marker: { symbol: "circle-open", size: 18, color: palette.activation, line: { width: 1.5 } },
  };
  const component = (index: number) =>
    axis(palette, `PC${index + 1} (${Math.round(100 * (explained[index] ?? 0))}%)`);
  return {
    data: [...dots, ...keys, rings],
    caption: `Each mark is a sample.${ringed.length ? " Ringed ones look failed or swapped." : ""}`,
    onPaper: { height: 440 },
    layout: {
      ...baseLayout(palette),
      showlegend: groups.length > 1,
      legend: {
        title: { text: heading(by ?? ""), font: { size: 11, color: palette.muted } },
        orientation: "h",
        y: 1,
        yanchor: "bottom",
        itemclick: false,
        itemdoubleclick: false,
      },
      xaxis: component(0),
      yaxis: component(1),
      annotations: ringed.slice(0, MOST_NAMED).map(({ sample, x, y }) => ({
        x,
        y,
        text: plain(shortened(sample, 20)),
        showarrow: false,
        xanchor: x > 0 ? "right" : "left",
        xshift: x > 0 ? -10 : 10,
        font: { color: palette.activation },
      })),
    },
  };
}
