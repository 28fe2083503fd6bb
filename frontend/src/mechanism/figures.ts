import { axis, baseLayout, type Figure, SYMBOLS, type Trace } from "../figures/figure";
import { rounded } from "../ui/format";
import type { Palette } from "../ui/palette";
import type { Difference, Mechanism, Simulated } from "./rows";

const CODES = ["ER", "PA", "DD", "DM", "SW", "NM"];

export const WALKED = "Properties marked eq_ are of a five-step random walk on the network.";

export function colourOf(mechanism: string, palette: Palette): string {
  return palette.curves[CODES.indexOf(mechanism)] ?? palette.text;
}

/** The network as a star among the simulated ones. */
export function simulatedFigure(
  rows: Simulated[],
  mechanisms: Mechanism[],
  palette: Palette,
): Figure {
  const { target = [], ...groups } = Object.groupBy(rows, (row) => row.mechanism);
  const at = (some: Simulated[]) => ({ x: some.map((p) => p.x), y: some.map((p) => p.y) });
  const clouds = Object.entries(groups).map(
    ([name, some = []]): Trace => ({
      ...at(some),
      name: mechanisms.find(({ mechanism }) => mechanism === name)?.name,
      mode: "markers",
      text: some.map(({ parameter }) => `${name}, parameter ${rounded(parameter ?? 0, 2)}`),
      hovertemplate: "%{text}<extra></extra>",
      marker: {
        symbol: SYMBOLS[CODES.indexOf(name)],
        color: colourOf(name, palette),
        size: 6,
        opacity: 0.6,
      },
    }),
  );
  const star: Trace = {
    ...at(target),
    name: "This network",
    mode: "markers",
    hoverinfo: "name",
    marker: {
      symbol: "star",
      size: 18,
      color: palette.text,
      line: { width: 1.5, color: palette.paper },
    },
  };
  const bare = (title: string) => ({ ...axis(palette, title), showticklabels: false });
  return {
    data: [...clouds, star],
    onPaper: { height: 460 },
    layout: {
      ...baseLayout(palette),
      showlegend: true,
      legend: { orientation: "h", y: 1, yanchor: "bottom" },
      xaxis: bare("First separating axis"),
      yaxis: bare("Second separating axis"),
    },
  };
}

export function differencesFigure(rows: Difference[], palette: Palette): Figure {
  const bars: Trace = {
    type: "bar",
    orientation: "h",
    x: rows.map((row) => row.difference),
    y: rows.map((row) => row.property),
    marker: { color: palette.accent },
    hovertemplate: "%{y}: %{x:.3f}<extra></extra>",
  };
  return {
    data: [bars],
    caption: WALKED,
    layout: {
      ...baseLayout(palette),
      xaxis: { ...axis(palette, "Difference"), range: [0, 1] },
      yaxis: { ...axis(palette), autorange: "reversed", dtick: 1 },
    },
  };
}
