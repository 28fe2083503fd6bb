import { axis, baseLayout, type Figure, type Trace } from "../figures/figure";
import type { Palette } from "../ui/palette";
import type { CalibrationBin } from "./rows";

/** How often held-out probabilities came true. Honest ones lie on the diagonal. */
export function calibrationFigure(bins: CalibrationBin[], palette: Palette): Figure {
  function curve(scope: CalibrationBin["scope"], name: string, color: string): Trace {
    const rows = bins.filter((bin) => bin.scope === scope);
    return {
      name,
      x: rows.map((bin) => bin.predicted),
      y: rows.map((bin) => bin.observed),
      customdata: rows.map((bin) => bin.count),
      error_y: {
        type: "data",
        array: rows.map((bin) => bin.high - bin.observed),
        arrayminus: rows.map((bin) => bin.observed - bin.low),
        thickness: 1,
        width: 0,
        color,
      },
      mode: "markers",
      marker: { color, size: 7 },
      hovertemplate: "%{y:.0%} of %{customdata:,} came true, at %{x:.0%}",
    };
  }
  const diagonal: Trace = {
    x: [0, 1],
    y: [0, 1],
    mode: "lines",
    line: { color: palette.muted, width: 1, dash: "dot" },
    hoverinfo: "skip",
    showlegend: false,
  };
  const scale = { range: [-0.03, 1.03], tickformat: ".0%" };
  return {
    caption: "Held-out nodes, with 95% intervals. Dotted: perfect calibration.",
    onPaper: { width: 400, height: 380 },
    data: [
      diagonal,
      curve("all", "All labels", palette.member),
      curve("best", "Best labels", palette.accent),
    ],
    layout: {
      ...baseLayout(palette),
      showlegend: true,
      legend: { x: 0.02, y: 1, bgcolor: "rgba(0,0,0,0)" },
      xaxis: { ...axis(palette, "Probability given"), ...scale },
      yaxis: { ...axis(palette, "Came true"), ...scale },
    },
  };
}
