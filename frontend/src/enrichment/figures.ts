import { axis, baseLayout, type Figure, plain, type Trace } from "../figures/figure";
import { naturally, shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import type { Term } from "./rows";
import { groupOf, readable } from "./terms";

const MOST_BARS = 16;
const LEAST_Q = 1e-300;

export type Bar = Pick<Term, "module" | "set" | "fold" | "overlap" | "q_value">;

/** Of terms that come best first: each group's best, then each group's second best, and so on. */
export function leading(terms: Bar[]): Bar[] {
  const ranked = [...Map.groupBy(terms, groupOf).values()].flatMap((own) =>
    own.slice(0, MOST_BARS).map((term, rank) => ({ term, rank })),
  );
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_BARS)
    .map(({ term }) => term)
    .sort((a, b) => naturally(groupOf(a), groupOf(b)));
}

export function enrichmentFigure(bars: Bar[], palette: Palette): Figure {
  const places = bars.map((_, index) => index);
  const lengths = bars.map((bar) => -Math.log10(Math.max(bar.q_value, LEAST_Q)));
  const trace: Trace = {
    type: "bar",
    orientation: "h",
    x: lengths,
    y: places,
    text: bars.map((bar) => `${bar.overlap} shared, ${bar.fold.toFixed(1)}-fold`),
    textposition: "outside",
    textfont: { size: 10, color: palette.muted },
    cliponaxis: false,
    marker: { color: palette.accent },
    hoverinfo: "skip",
  };
  const names = bars.map(
    (bar) => `${shortened(groupOf(bar), 16)}: ${shortened(readable(bar.set), 40)}`,
  );
  return {
    data: [trace],
    layout: {
      ...baseLayout(palette),
      xaxis: { ...axis(palette, "−log₁₀ q-value"), range: [0, 1.45 * Math.max(...lengths)] },
      yaxis: {
        ...axis(palette),
        range: [bars.length - 0.5, -0.5],
        showgrid: false,
        tickvals: places,
        ticktext: names.map(plain),
      },
    },
    onPaper: { height: 90 + 20 * bars.length },
    caption: "The best sets of each group, with the members shared and the fold enrichment.",
  };
}
