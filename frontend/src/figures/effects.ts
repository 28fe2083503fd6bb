import type { Effect, Facts, Fit } from "../api/rows";
import { type Aliases, withAlias } from "../ui/aliases";
import { shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, band, baseLayout, type Figure, plain, type Trace, timeAxis } from "./figure";
import { shaded, topUnder, type Window } from "./windows";

const LOWER_PANEL = { yaxis: "y2", legend: "legend2" };
const ALWAYS_SHOWN = 2;
const NEGLIGIBLE = 0.02;
const DASHES = {
  independent: "dash",
  regulator: "solid",
  input: "solid",
  hidden: "dashdot",
  other: "dot",
} as const;

interface Curves {
  fit: Fit[];
  effects: Effect[];
  /** Beyond the best few, regulators under this confidence wait in the legend. */
  cut: number;
  aliases?: Aliases;
  /** When treatments were on. */
  windows?: Window[];
}

/**
 * One node in one series. Levels are above; what each source adds to them starts from zero, and
 * so has a panel of its own below.
 */
export function effectsFigure(curves: Curves, facts: Facts, palette: Palette): Figure {
  const { fit, effects, windows = [] } = curves;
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
      line: { color: palette.muted, width: 2, dash: DASHES.independent },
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
  const additions = [...dependentEffects(curves, facts, palette), unexplained];
  return {
    data: [...levels, ...additions.map((trace): Trace => ({ ...trace, ...LOWER_PANEL }))],
    layout: {
      ...baseLayout(palette),
      xaxis: { ...timeAxis(palette, facts.time_unit), anchor: "y2" },
      yaxis: {
        ...axis(palette, scaleName(facts)),
        domain: [0.56, topUnder(windows)],
        hoverformat: ".4~g",
      },
      yaxis2: {
        ...axis(palette, "Added effects"),
        domain: [0, 0.48],
        hoverformat: "+.3~g",
        zeroline: true,
        zerolinecolor: palette.member,
      },
      ...shaded(windows, palette),
      bargap: 0.6,
      hovermode: "x unified",
      showlegend: true,
      legend: { ...legend, y: 1, yanchor: "top" },
      ...{ legend2: { ...legend, y: 0, yanchor: "bottom" } },
      uirevision: fit[0]?.target ?? "",
    },
  };
}

/** What the model's curves are measured in. */
export function scaleName({ dynamics, transform, level, scale }: Facts): string {
  if (transform === "log-ratio") return "Log ratio to the other taxa";
  if (dynamics === "lotka-volterra") return "Log abundance";
  if (transform === "log") return "Log of level";
  if (transform === "sqrt") return "Square root of level";
  return level === "modules" && scale === "z" ? "Mean z-score" : "Level";
}

function dependentEffects(
  { fit, effects, cut, aliases }: Curves,
  { threshold = 0 }: Facts,
  palette: Palette,
): Trace[] {
  const fitted = fit.map((row) => row.fitted);
  const least = NEGLIGIBLE * (Math.max(...fitted) - Math.min(...fitted));
  const matters = (row: Effect) => row.kind === "regulator" || Math.abs(row.effect) >= least;
  const bestFirst = effects
    .filter((row) => row.kind !== "independent")
    .sort((a, b) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE));
  const sources = [...Map.groupBy(bestFirst, (row) => `${row.kind} ${row.source}`).values()];
  const hues = [...palette.curves, palette.accent, palette.activation, palette.inhibition];
  return sources
    .filter((rows) => rows.some(matters))
    .flatMap((rows, index): Trace[] => {
      const { kind, source, confidence } = rows[0] as Effect;
      const hue = kind === "other" ? undefined : hues[index % hues.length];
      const color = hue ?? palette.muted;
      const waits = kind === "regulator" && index >= ALWAYS_SHOWN && (confidence ?? 1) < cut;
      const shared = { legendgroup: String(index), visible: waits ? "legendonly" : true } as const;
      const name = plain(shortened(withAlias(source, aliases), 44));
      const dash = (confidence ?? 1) < threshold ? "dash" : DASHES[kind];
      return [
        { ...band(hue ? rows : [], color), ...shared },
        { name, ...curve(rows), line: { color, width: 2, dash }, ...shared },
      ];
    });
}

function curve(rows: Effect[]): Trace {
  return { x: rows.map((row) => row.time), y: rows.map((row) => row.effect), mode: "lines" };
}
