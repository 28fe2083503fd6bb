import type { Dataset } from "../api/uploads";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure } from "./figure";

/** How the values of the file are spread. */
export function histogramFigure(
  { edges, counts, is_log }: Dataset["values"]["histogram"],
  palette: Palette,
): Figure {
  return {
    onPaper: { yaxis: axis(palette, "Number of values") },
    data: [
      {
        x: edges,
        y: [...counts, counts.at(-1) ?? 0],
        mode: "lines",
        line: { shape: "hv", color: palette.accent, width: 1 },
        fill: "tozeroy",
        hoverinfo: "skip",
      },
    ],
    layout: {
      ...baseLayout(palette),
      xaxis: {
        ...axis(
          palette,
          is_log ? "Value in the file (log scale, without zeros)" : "Value in the file",
        ),
        ...(is_log && { type: "log" }),
        showgrid: false,
      },
      yaxis: { ...axis(palette), showticklabels: false, showgrid: false },
    },
  };
}
