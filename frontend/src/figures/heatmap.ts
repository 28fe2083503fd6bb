import { rounded, shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure, plain, type Trace } from "./figure";

interface Matrix {
  variables: string[];
  samples: string[];
  values: (number | null)[][];
}

/** Each row is coloured about its own mean, so that changes over time show whatever its level. */
export function heatmapFigure({ variables, samples, values }: Matrix, palette: Palette): Figure {
  const labels = values.map((row, r) =>
    row.map((value, c) =>
      plain(`${variables[r]} in ${samples[c]}: ${value === null ? "missing" : rounded(value)}`),
    ),
  );
  return {
    data: [
      {
        type: "heatmap",
        z: values.map(standardised),
        ...zColours(palette),
        // Plotly's typings know only flat lists of labels; a heat map takes one list for each row.
        text: labels as unknown as string[],
        hovertemplate: "%{text}<extra></extra>",
      },
    ],
    layout: {
      ...baseLayout(palette),
      margin: { l: 8, r: 8, t: 8, b: 8 },
      plot_bgcolor: palette.member,
      xaxis: { ...axis(palette, "Sample"), ...ticks(samples, 12), showgrid: false },
      yaxis: {
        ...axis(palette, "Variable"),
        ...ticks(variables, 22),
        showgrid: false,
        autorange: "reversed",
      },
    },
  };
}

/** For a heat map of z-scores. */
export function zColours(palette: Palette): Trace {
  const title = { text: "z-score within the row", side: "right" } as const;
  return {
    zmin: -2.5,
    zmax: 2.5,
    colorscale: [
      [0, palette.inhibition],
      [0.5, palette.paper],
      [1, palette.activation],
    ],
    colorbar: { title, thickness: 8, len: 0.5, outlinewidth: 0, tickvals: [-2, 0, 2] },
  };
}

export function standardised(row: (number | null)[]): (number | null)[] {
  const present = row.filter((value) => value !== null);
  const mean = present.reduce((sum, value) => sum + value, 0) / present.length;
  const spread = Math.sqrt(
    present.reduce((sum, value) => sum + (value - mean) ** 2, 0) / present.length,
  );
  return row.map((value) => (value === null ? null : (value - mean) / (spread || 1)));
}

/** Ticks go by position, as names may repeat. */
function ticks(names: string[], most: number) {
  const step = Math.ceil(names.length / most);
  const tickvals = names.map((_, index) => index).filter((index) => index % step === 0);
  return { tickvals, ticktext: tickvals.map((index) => plain(shortened(names[index] ?? "", 22))) };
}
