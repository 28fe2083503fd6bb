import { count, shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure, plain, timeAxis } from "./figure";

export const MOST_NAMED = 20;

interface Series {
  name: string;
  times: number[];
  replicates: number[];
}

/** When each series was sampled. A larger dot holds more replicates. */
export function designFigure(
  series: Series[],
  unit: string | null | undefined,
  palette: Palette,
): Figure {
  const dots = series.flatMap(({ name, times, replicates }, row) =>
    times.map((time, index) => ({ name, row, time, samples: replicates[index] ?? 1 })),
  );
  const named = series.length <= MOST_NAMED;
  return {
    caption: "A larger dot holds more replicates.",
    onPaper: { height: 110 + 16 * Math.min(series.length, MOST_NAMED) },
    data: [
      {
        x: dots.map((dot) => dot.time),
        y: dots.map((dot) => dot.row),
        text: dots.map((dot) => `${plain(dot.name)}: ${count(dot.samples, "sample")}`),
        hovertemplate: "%{text} at %{x}<extra></extra>",
        mode: "markers",
        marker: {
          color: palette.accent,
          size: dots.map((dot) => Math.min(14, (named ? 7 : 4) * Math.sqrt(dot.samples))),
          line: { width: 0 },
        },
      },
    ],
    layout: {
      ...baseLayout(palette),
      margin: { l: 8, r: 8, t: 4, b: 38 },
      xaxis: timeAxis(palette, unit),
      yaxis: {
        ...axis(palette, named ? "" : "Series"),
        tickvals: named ? series.map((_, row) => row) : [],
        ticktext: series.map(({ name }) => plain(shortened(name, 22))),
        range: [series.length - 0.4, -0.6],
      },
    },
  };
}
