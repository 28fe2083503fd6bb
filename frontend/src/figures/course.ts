import type { Measurement } from "../api/rows";
import { naturally, shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure, plain, SYMBOLS, type Trace, timeAxis } from "./figure";

/** One variable: a dot for each sample, and for each series a line through its means. */
export function courseFigure(
  rows: Measurement[],
  unit: string | null | undefined,
  palette: Palette,
): Figure {
  const measured = rows.filter((row) => row.value !== null).sort((a, b) => a.time - b.time);
  const bySeries = [...Map.groupBy(measured, (row) => row.series)].sort(([a], [b]) =>
    naturally(a, b),
  );
  const colours = [palette.accent, palette.activation, ...palette.curves];
  const data = bySeries.flatMap(([series, samples], index): Trace[] => {
    const color = colours[index % colours.length];
    const byTime = [...Map.groupBy(samples, (row) => row.time)];
    const shared = { name: plain(shortened(series, 22)), legendgroup: String(index) };
    return [
      {
        ...shared,
        x: byTime.map(([time]) => time),
        y: byTime.map(([, at]) => at.reduce((sum, row) => sum + (row.value ?? 0), 0) / at.length),
        mode: "lines",
        line: { color, width: 2 },
        hoverinfo: "skip",
        showlegend: false,
      },
      {
        ...shared,
        x: samples.map((row) => row.time),
        y: samples.map((row) => row.value),
        mode: "markers",
        marker: { color, size: 6, opacity: 0.7, symbol: SYMBOLS[index % SYMBOLS.length] },
        hovertemplate: "%{y:.3~g} at %{x}",
      },
    ];
  });
  return {
    data,
    caption: "Dots: samples. Lines: their mean at each time.",
    layout: {
      ...baseLayout(palette),
      showlegend: bySeries.length > 1 && bySeries.length <= colours.length,
      legend: { orientation: "h", y: 1, yanchor: "bottom" },
      xaxis: timeAxis(palette, unit),
      yaxis: axis(palette, "Prepared value"),
    },
  };
}
