import {
  axis,
  band,
  baseLayout,
  type Figure,
  legendAbove,
  type Trace,
  timeAxis,
} from "../figures/figure";
import type { Palette } from "../ui/palette";
import type { Projection, ResponseCourse } from "./rows";

type Unit = string | null | undefined;
const HOVER = "%{y:.3~g} at %{x:.4~g}";

export const FORECAST_BAND = "Shading: where 90% of measurements should fall.";

export function colourOf(change: number, palette: Palette): string {
  return change < 0 ? palette.inhibition : palette.activation;
}

/** One variable with and without the intervention. */
export function responseFigure(rows: ResponseCourse[], unit: Unit, palette: Palette): Figure {
  const color = colourOf(rows.at(-1)?.change ?? 0, palette);
  const shared = { x: rows.map((row) => row.time), mode: "lines", hovertemplate: HOVER } as const;
  const around = rows.map(({ time, unperturbed, low, high }) => ({
    time,
    low: unperturbed + low,
    high: unperturbed + high,
  }));
  const data: Trace[] = [
    band(around, color),
    {
      ...shared,
      name: "Unperturbed",
      y: rows.map((row) => row.unperturbed),
      line: { color: palette.muted, width: 1.5, dash: "dash" },
    },
    {
      ...shared,
      name: "Perturbed",
      y: rows.map((row) => row.unperturbed + row.change),
      line: { color, width: 2.5 },
    },
  ];
  const since = axis(palette, `Time since it began${unit ? ` (${unit})` : ""}`);
  return {
    data,
    caption: "Shading: the 90% band of the response.",
    layout: {
      ...baseLayout(palette),
      ...legendAbove(),
      xaxis: { ...since, showgrid: false },
      yaxis: axis(palette, "Level"),
    },
  };
}

/** One variable's course and its forecast. */
export function projectionFigure(rows: Projection[], unit: Unit, palette: Palette): Figure {
  const known = rows.filter((row) => row.level !== null);
  const ahead = rows.filter((row) => row.forecast !== null);
  const data: Trace[] = [
    band(ahead, palette.accent),
    {
      name: "Data",
      x: known.map((row) => row.time),
      y: known.map((row) => row.level),
      mode: "markers",
      marker: { color: palette.text, size: 4 },
      hovertemplate: HOVER,
    },
    {
      name: "Forecast",
      x: ahead.map((row) => row.time),
      y: ahead.map((row) => row.forecast),
      mode: "lines",
      line: { color: palette.accent, width: 2 },
      hovertemplate: HOVER,
    },
  ];
  const layout = {
    ...baseLayout(palette),
    xaxis: timeAxis(palette, unit),
    yaxis: axis(palette, "Level"),
  };
  return { data, layout, onPaper: legendAbove(), caption: FORECAST_BAND };
}
