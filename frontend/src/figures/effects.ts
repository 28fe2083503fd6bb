import type { Effect, Facts, Fit } from "../api/rows";
import type { Palette } from "../ui/palette";
import { axis, band, baseLayout, type Figure, plain, type Trace, timeAxis } from "./figure";

const LOWER_PANEL = { yaxis: "y2", legend: "legend2" };
const DASHES = { regulator: "solid", input: "dashdot", hidden: "longdash", other: "dot" } as const;

/**
 * One node in one series. Levels are above; what each source adds to them starts from zero, and
 * so has a panel of its own below.
 */
export function effectsFigure(
  fit: Fit[],
  effects: Effect[],
  { time_unit: unit, threshold = 0 }: Facts,
  palette: Palette,
): Figure {
  const x = fit.map((row) => row.time);
  const independent = effects.filter((row) => row.kind === "independent");
  const levels: Trace[] = [
    {
      name: "Observed",
      x,
      y: fit.map((row) => row.observed),
      mode: "markers",
      marker: { color: palette.text, size: 5 },
    },
    {
      name: "Fitted",
      x,
      y: fit.map((row) => row.fitted),
      mode: "lines",
      line: { color: palette.text, width: 2 },
    },
    {
      name: "Independent effect",
      ...curve(independent),
      line: { color: palette.muted, width: 2, dash: "dash" },
    },
  ];
  const unexplained: Trace = {
    name: "Unexplained",
    type: "bar",
    x,
    y: fit.map((row) => row.unexplained),
    marker: { color: palette.member, opacity: 0.4 },
  };
  const legend = {
    orientation: "h",
    traceorder: "normal",
    x: 0,
    xref: "container",
    yref: "container",
  } as const;
  const additions = [...dependentEffects(effects, threshold, palette), unexplained];
  return {
    data: [...levels, ...additions.map((trace): Trace => ({ ...trace, ...LOWER_PANEL }))],
    layout: {
      ...baseLayout(palette),
      xaxis: { ...timeAxis(palette, unit), anchor: "y2" },
      yaxis: { ...axis(palette, "Level"), domain: [0.55, 1], hoverformat: ".4~g" },
      yaxis2: {
        ...axis(palette, "Effect on the level"),
        domain: [0, 0.48],
        hoverformat: "+.3~g",
        zeroline: true,
        zerolinecolor: palette.member,
      },
      bargap: 0.6,
      hovermode: "x unified",
      showlegend: true,
      legend: { ...legend, y: 1, yanchor: "top" },
      ...{ legend2: { ...legend, y: 0, yanchor: "bottom" } },
      uirevision: fit[0]?.target ?? "",
    },
  };
}

/** The same figure with a vertical line at one time. */
export function withCursor(figure: Figure, time: number, palette: Palette): Figure {
  const line = { color: palette.accent, width: 1.5 };
  return {
    data: figure.data,
    layout: {
      ...figure.layout,
      shapes: [{ type: "line", x0: time, x1: time, yref: "paper", y0: 0, y1: 1, line }],
    },
  };
}

function dependentEffects(effects: Effect[], threshold: number, palette: Palette): Trace[] {
  const bestFirst = effects.toSorted(
    (a, b) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE),
  );
  const curves = Map.groupBy(bestFirst, (row) => `${row.kind} ${row.source}`);
  let drawn = 0;
  return [...curves.values()].flatMap((rows): Trace[] => {
    const { kind, source, confidence } = rows[0] as Effect;
    if (kind === "independent") return [];
    const hue = kind === "other" ? undefined : palette.curves[drawn++ % palette.curves.length];
    const color = hue ?? palette.muted;
    const legendgroup = String(drawn) + kind;
    const dash = confidence !== null && confidence < threshold ? "dash" : DASHES[kind];
    return [
      { ...band(rows, color), legendgroup },
      { name: plain(source), ...curve(rows), line: { color, width: 2, dash }, legendgroup },
    ];
  });
}

function curve(rows: Effect[]): Trace {
  return { x: rows.map((row) => row.time), y: rows.map((row) => row.effect), mode: "lines" };
}
