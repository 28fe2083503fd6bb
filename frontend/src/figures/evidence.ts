import type { Effect, Facts, ResponsePoint } from "../api/rows";
import { shortened, timeLabel } from "../ui/format";
import type { Palette } from "../ui/palette";
import { scaleName } from "./effects";
import { axis, band, baseLayout, type Figure, plain, type Trace, timeAxis } from "./figure";
import { LEGEND_ABOVE } from "./legend";
import { shaded, topUnder, type Window } from "./windows";

export interface Course {
  name: string;
  points: { time: number; observed: number | null; fitted: number | null }[];
}

interface Evidence {
  /** The one that acts, if it is a variable, and the one that is acted on. */
  source?: Course;
  target: Course;
  effect: Pick<Effect, "time" | "effect" | "low" | "high">[];
  windows: Window[];
  /** The last time before the edge's strength changes. */
  rewiring?: number | null;
}

/** The courses at both ends of an edge and, under them, how far the one has moved the other. */
export function evidenceFigure(evidence: Evidence, facts: Facts, palette: Palette): Figure {
  const { source, target, effect, windows, rewiring } = evidence;
  const courses = (
    [
      [source, palette.curves[0], "diamond"],
      [target, palette.text, "circle"],
    ] as const
  ).flatMap(([course, color, symbol]): Trace[] => {
    if (!course) return [];
    const x = course.points.map((point) => point.time);
    const name = plain(shortened(course.name, 28));
    const line = { x, y: course.points.map((point) => point.fitted), line: { color, width: 2 } };
    const dots = { x, y: course.points.map((point) => point.observed) };
    const isMeasured = dots.y.some((value) => value !== null);
    return [
      {
        ...dots,
        name,
        mode: "markers",
        marker: { color, size: 5, symbol },
        showlegend: isMeasured,
      },
      {
        ...line,
        name: isMeasured ? "Fitted" : name,
        mode: "lines",
        showlegend: !isMeasured || !source,
      },
    ];
  });
  const added: Trace[] = [
    band(effect, palette.accent),
    {
      name: "Effect, 90% band",
      x: effect.map((row) => row.time),
      y: effect.map((row) => row.effect),
      mode: "lines",
      line: { color: palette.accent, width: 2 },
    },
  ];
  const shapes = shaded(windows, palette).shapes ?? [];
  if (typeof rewiring === "number") {
    shapes.push({
      type: "line",
      x0: rewiring,
      x1: rewiring,
      yref: "paper",
      y0: 0,
      y1: 1,
      line: { color: palette.text, width: 1, dash: "dot" },
      name: "Rewires",
      showlegend: true,
    });
  }
  const hasEffect = effect.length > 0;
  return {
    data: [...courses, ...(hasEffect ? added.map((trace) => ({ ...trace, yaxis: "y2" })) : [])],
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      shapes,
      hovermode: "x unified",
      xaxis: { ...timeAxis(palette, facts.time_unit), anchor: hasEffect ? "y2" : "y" },
      yaxis: {
        ...axis(palette, scaleName(facts)),
        domain: [hasEffect ? 0.44 : 0, topUnder(windows)],
        hoverformat: ".4~g",
      },
      yaxis2: {
        ...axis(palette, "Effect"),
        domain: [0, 0.37],
        hoverformat: "+.3~g",
        zeroline: true,
        zerolinecolor: palette.member,
      },
    },
  };
}

/** The target's rate of change against the source's level, over bars of where the data lie. */
export function responseFunctionFigure(
  rows: ResponsePoint[],
  rewiring: number | null | undefined,
  facts: Facts,
  palette: Palette,
): Figure {
  const when = timeLabel(rewiring ?? 0, facts.time_unit);
  const periods = {
    always: { name: "Response, 90% band", color: palette.accent, dash: "solid" },
    before: { name: `Up to ${when}, 90% band`, color: palette.muted, dash: "dash" },
    after: { name: `After ${when}`, color: palette.accent, dash: "solid" },
  } as const;
  const data = [...Map.groupBy(rows, (row) => row.period)].flatMap(([period, own]): Trace[] => {
    const { name, color, dash } = periods[period];
    const x = own.map((row) => row.level);
    return [
      band(
        own.map((row) => ({ ...row, time: row.level })),
        color,
      ),
      { name, x, y: own.map((row) => row.rate), mode: "lines", line: { color, dash, width: 2 } },
      {
        name: "Time points",
        type: "bar",
        x,
        y: own.map((row) => row.points),
        yaxis: "y2",
        marker: { color, opacity: 0.45 },
        showlegend: period !== "before",
      },
    ];
  });
  const [source, target] = [rows[0]?.source, rows[0]?.target].map((n) => shortened(n ?? "", 20));
  return {
    data,
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      barmode: "stack",
      hovermode: "x unified",
      xaxis: {
        ...axis(palette, `${source}: ${actsBy(facts)}`),
        anchor: "y2",
        showgrid: false,
        hoverformat: ".3~g",
        exponentformat: "power",
      },
      yaxis: {
        ...axis(palette, `Rate of ${target} (per ${facts.time_unit ?? "unit"})`),
        domain: [0.24, 1],
        hoverformat: "+.3~g",
        zeroline: true,
        zerolinecolor: palette.member,
      },
      yaxis2: { ...axis(palette, "Points"), domain: [0, 0.17], nticks: 2 },
    },
  };
}

function actsBy(facts: Facts): string {
  if (facts.dynamics !== "lotka-volterra") return scaleName(facts).toLowerCase();
  return facts.transform === "log-ratio" ? "share of the community" : "abundance";
}
