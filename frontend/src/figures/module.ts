import type { Facts, ModuleCurve, Profile } from "../api/rows";
import { shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { axis, band, baseLayout, type Figure, plain, type Trace, timeAxis } from "./figure";
import { LEGEND_ABOVE } from "./legend";

export interface ModuleData {
  curve: ModuleCurve[];
  members: Profile[];
  /** One member to draw in colour. */
  highlighted?: Profile[];
}

/** One module in one series: its members in grey, their band, and the fitted mean. */
export function moduleFigure(data: ModuleData, facts: Facts, palette: Palette): Figure {
  return {
    data: moduleTraces(data, palette),
    layout: {
      ...baseLayout(palette),
      ...(data.highlighted && LEGEND_ABOVE),
      hoverdistance: -1,
      xaxis: timeAxis(palette, facts.time_unit),
      yaxis: axis(palette, valueName(facts)),
    },
    // The small panels share the page's one line of explanation.
    onPaper: LEGEND_ABOVE,
  };
}

export interface Panel {
  title: string;
  data: ModuleData;
  selected?: boolean;
}

export const PANEL_HEIGHT = 170;
const LEGEND_HEIGHT = 40;

export function panelsHeight(panels: number, columns: number): number {
  return LEGEND_HEIGHT + PANEL_HEIGHT * Math.ceil(panels / columns);
}

/** Several modules side by side, under one legend. */
export function panelsFigure(
  panels: Panel[],
  columns: number,
  facts: Facts,
  palette: Palette,
): Figure {
  const rows = Math.ceil(panels.length / columns);
  const suffix = (index: number) => (index ? String(index + 1) : "");
  const axes = panels.flatMap((_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    const isLowest = index + columns >= panels.length;
    const x = {
      ...(isLowest ? timeAxis(palette, facts.time_unit) : axis(palette)),
      showgrid: false,
      anchor: `y${suffix(index)}`,
      domain: [(column + 0.1) / columns, (column + 0.97) / columns],
    };
    const y = {
      ...axis(palette, column ? "" : valueName(facts)),
      anchor: `x${suffix(index)}`,
      domain: [1 - (row + 0.84) / rows, 1 - (row + 0.14) / rows],
    };
    return [
      [`xaxis${suffix(index)}`, x],
      [`yaxis${suffix(index)}`, y],
    ];
  });
  return {
    data: panels.flatMap(({ data }, index) =>
      moduleTraces(data, palette).map((trace) => ({
        ...trace,
        xaxis: `x${suffix(index)}`,
        yaxis: `y${suffix(index)}`,
        showlegend: !index || trace.mode === "lines+markers",
      })),
    ),
    layout: {
      ...baseLayout(palette),
      ...LEGEND_ABOVE,
      ...Object.fromEntries(axes),
      annotations: panels.map(({ title, selected }, index) => ({
        text: selected ? `<b>${plain(title)}</b>` : plain(title),
        xref: `x${suffix(index)} domain`,
        yref: `y${suffix(index)} domain`,
        x: 0,
        y: 1,
        xanchor: "left",
        yanchor: "bottom",
        showarrow: false,
      })),
    },
  };
}

function valueName({ scale }: Facts): string {
  return scale === "z" ? "z-score" : "Level";
}

function moduleTraces({ curve, members, highlighted = [] }: ModuleData, palette: Palette): Trace[] {
  // One trace with a break after each member draws far faster than one trace for each.
  const points = [...Map.groupBy(members, (row) => row.variable).values()].flatMap((rows) => [
    ...rows.filter((row) => row.value !== null),
    null,
  ]);
  return [
    {
      name: "Members",
      ...profile(points),
      mode: "lines",
      line: { color: palette.member, width: 0.7 },
      opacity: 0.6,
    },
    { ...band(curve, palette.accent), name: "80%", showlegend: true },
    {
      name: "Mean",
      x: curve.map((row) => row.time),
      y: curve.map((row) => row.mean),
      mode: "lines",
      line: { color: palette.accent, width: 2.5 },
      hovertemplate: "Mean: %{y:.3~g}<extra></extra>",
    },
    {
      name: plain(shortened(highlighted[0]?.variable ?? "", 22)),
      ...profile(highlighted),
      mode: "lines+markers",
      connectgaps: true,
      line: { color: palette.activation, width: 2 },
      marker: { size: 4 },
    },
  ];
}

function profile(points: (Profile | null)[]): Trace {
  return {
    x: points.map((row) => row?.time ?? null),
    y: points.map((row) => row?.value ?? null),
    text: points.map((row) => plain(row?.variable ?? "")),
    hovertemplate: "%{text}: %{y:.3~g}<extra></extra>",
  };
}
