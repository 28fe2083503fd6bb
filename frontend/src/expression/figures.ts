import { axis, baseLayout, type Figure, plain, type Trace } from "../figures/figure";
import { rounded } from "../ui/format";
import type { Palette } from "../ui/palette";
import { type Accuracy, type HeldOut, MODELS, type Model, type NetworkScore } from "./rows";

const WORST = -1; // as in the networks' scores

/** A line for each model, with the network, each random one, and the targets' own past on it. */
export function comparisonFigure(
  scores: NetworkScore[],
  accuracy: Pick<Accuracy, "model" | "r2_past">[],
  palette: Palette,
): Figure {
  const models = Object.keys(MODELS) as Model[];
  const marks = (name: string, rows: NetworkScore[], marker: Trace["marker"]): Trace => ({
    name,
    x: rows.map((row) => row.r2),
    // The random ones are spread out, or they would hide each other.
    y: rows.map(({ model, network: n }) => models.indexOf(model) + (n && ((n % 7) - 3) / 14)),
    mode: "markers",
    marker,
    hovertemplate: "%{x:.3f}",
  });
  const past = models.flatMap((model) => {
    const known = accuracy.flatMap((row) => (row.model === model ? (row.r2_past ?? []) : []));
    const total = known.reduce((sum, r2) => sum + Math.max(r2, WORST), 0);
    return known.length ? { network: 0, model, r2: total / known.length } : [];
  });
  const real = scores.filter((row) => row.network === 0);
  const random = scores.filter((row) => row.network > 0);
  return {
    onPaper: { height: 180 },
    data: [
      marks("Random networks", random, { color: palette.member, size: 5, opacity: 0.7 }),
      marks("Own past alone", past, { color: palette.activation, size: 10, symbol: "square-open" }),
      marks("This network", real, { color: palette.accent, size: 13, symbol: "diamond" }),
    ],
    layout: {
      ...baseLayout(palette),
      showlegend: true,
      legend: { yanchor: "middle", y: 0.5, traceorder: "reversed" },
      xaxis: axis(palette, "Mean R² on held-out samples"),
      yaxis: {
        ...axis(palette),
        range: [models.length - 0.5, -0.5],
        tickvals: models.map((_, index) => index),
        ticktext: Object.values(MODELS),
        showgrid: false,
      },
    },
  };
}

/** A dot for each held-out time point, and the line on which perfect predictions would lie. */
export function agreementFigure(rows: HeldOut[], model: Model, palette: Palette): Figure {
  const observed = rows.map((row) => row.observed);
  const ends = [
    observed.reduce((a, b) => Math.min(a, b)),
    observed.reduce((a, b) => Math.max(a, b)),
  ];
  return {
    caption: `${MODELS[model]} model, on held-out samples. Dashed: perfect prediction.`,
    onPaper: { width: 400, height: 380 },
    data: [
      {
        x: ends,
        y: ends,
        mode: "lines",
        line: { color: palette.member, width: 1, dash: "dash" },
        hoverinfo: "skip",
      },
      {
        x: observed,
        y: rows.map((row) => row[model]),
        text: rows.map(({ series, time }) =>
          time === null ? "" : `<br>series ${plain(series)}, time ${rounded(time, 6)}`,
        ),
        mode: "markers",
        marker: { color: palette.accent, size: 6, opacity: 0.6 },
        hovertemplate: "%{y:.3~g} for %{x:.3~g}%{text}<extra></extra>",
      },
    ],
    layout: {
      ...baseLayout(palette),
      xaxis: axis(palette, "Observed"),
      yaxis: axis(palette, "Predicted"),
    },
  };
}
