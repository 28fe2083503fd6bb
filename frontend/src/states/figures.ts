import type { Measurement } from "../api/rows";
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
import type { Eigenvalue, Forecast, Iteration, State } from "./rows";

export const BANDS = "Shaded: 90% for the true level, and then for a new measurement.";
export const ROUNDS =
  "Grey: each variable from its own past. Each later line is a new choice of edges.";
export const CIRCLE = "Disturbances fade if all eigenvalues lie inside the circle.";

export interface Course {
  observations: Measurement[];
  states: State[];
  forecasts: Forecast[];
}

/** One variable in one series. The forecast sets out from the last state. */
export function stateFigure(
  { observations, states, forecasts }: Course,
  unit: string | null | undefined,
  palette: Palette,
): Figure {
  const last = states.slice(-1).map((row) => ({ ...row, forecast: row.state }));
  const ahead = [...last, ...forecasts];
  const hovertemplate = "%{y:.3~g} at %{x}";
  const data: Trace[] = [
    band(states, palette.accent),
    band(ahead, palette.activation),
    {
      name: "State",
      x: states.map((row) => row.time),
      y: states.map((row) => row.state),
      mode: "lines",
      line: { color: palette.accent, width: 2 },
      hovertemplate,
    },
    {
      name: "Forecast",
      x: ahead.map((row) => row.time),
      y: ahead.map((row) => row.forecast),
      mode: "lines",
      line: { color: palette.activation, width: 2, dash: "dash" },
      hovertemplate,
    },
    {
      name: "Observed",
      x: observations.map((row) => row.time),
      y: observations.map((row) => row.value),
      mode: "markers",
      marker: { color: palette.text, size: 5, opacity: 0.7 },
      hovertemplate,
    },
  ];
  return {
    data,
    caption: BANDS,
    layout: {
      ...baseLayout(palette),
      ...legendAbove(),
      xaxis: timeAxis(palette, unit),
      yaxis: axis(palette, "Prepared value"),
    },
  };
}

/** A line for each round, as a new choice of edges may lower the likelihood. */
export function likelihoodFigure(rows: Iteration[], palette: Palette): Figure {
  const data = [...Map.groupBy(rows, (row) => row.round)].map(
    ([round, within]): Trace => ({
      x: within.map((row) => row.iteration),
      y: within.map((row) => row.log_likelihood),
      customdata: within.map((row) => row.entries),
      mode: "lines+markers",
      line: { color: round ? palette.accent : palette.member },
      marker: { size: 4 },
      hovertemplate: "%{y:,.1f} with %{customdata} coefficients<extra></extra>",
    }),
  );
  return {
    data,
    caption: ROUNDS,
    layout: {
      ...baseLayout(palette),
      xaxis: { ...axis(palette, "Iteration"), showgrid: false, tickformat: "d" },
      yaxis: axis(palette, "Log-likelihood"),
    },
  };
}

/** The eigenvalues and the unit circle, outside which a mode grows. */
export function stabilityFigure(rows: Eigenvalue[], palette: Palette): Figure {
  const reach = 1.1 * Math.max(1, ...rows.map((row) => row.modulus));
  const range = [-reach, reach];
  const dots: Trace = {
    x: rows.map((row) => row.real),
    y: rows.map((row) => row.imaginary),
    customdata: rows.map((row) => row.modulus),
    mode: "markers",
    marker: {
      size: 6,
      opacity: 0.8,
      color: rows.map((row) => (row.modulus < 1 ? palette.accent : palette.activation)),
    },
    hovertemplate: "× %{customdata:.3f} in each step<extra></extra>",
  };
  const line = { color: palette.muted, width: 1 };
  return {
    data: [dots],
    caption: CIRCLE,
    onPaper: { width: 380 },
    layout: {
      ...baseLayout(palette),
      shapes: [{ type: "circle", x0: -1, x1: 1, y0: -1, y1: 1, line }],
      xaxis: { ...axis(palette, "Real part"), range, constrain: "domain" },
      yaxis: { ...axis(palette, "Imaginary part"), range, scaleanchor: "x", constrain: "domain" },
    },
  };
}
