import type { Bic } from "../api/rows";
import type { Palette } from "../ui/palette";
import { axis, baseLayout, type Figure, type Trace } from "./figure";
import { LEGEND_ABOVE } from "./legend";

/** BIC against the number of modules: a line for each kind of model tried, and a ring on the choice. */
export function bicFigure(rows: Bic[], palette: Palette): Figure {
  const models = Map.groupBy(
    rows.toSorted((a, b) => a.k - b.k),
    (row) => `Order ${row.order}, ${row.covariance}`,
  );
  const lines = [...models].map(([name, tried]): Trace => {
    const color = tried.some((row) => row.chosen) ? palette.accent : palette.member;
    return { name, ...points(tried), mode: "lines+markers", line: { color }, marker: { size: 5 } };
  });
  const choice: Trace = {
    name: "Chosen",
    ...points(rows.filter((row) => row.chosen)),
    mode: "markers",
    marker: { symbol: "circle-open", size: 14, color: palette.activation, line: { width: 2 } },
  };
  return {
    data: [...lines, choice],
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      xaxis: { ...axis(palette, "Number of modules"), showgrid: false, tickformat: "d" },
      yaxis: axis(palette, "BIC (lower is better)"),
    },
  };
}

function points(rows: Bic[]): Trace {
  return {
    x: rows.map((row) => row.k),
    y: rows.map((row) => row.bic),
    hovertemplate: "%{x} modules: %{y:,.0f}",
  };
}
