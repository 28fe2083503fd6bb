import type { Facts, ModuleCurve, Profile } from "../api/rows";
import type { Palette } from "../ui/palette";
import { axis, band, baseLayout, type Figure, plain, type Trace, timeAxis } from "./figure";

export interface ModuleData {
  curve: ModuleCurve[];
  members: Profile[];
  /** One member to draw in colour. */
  highlighted?: Profile[];
}

/** One module in one series: its members in grey, their band, and the fitted mean. */
export function moduleFigure(
  { curve, members, highlighted = [] }: ModuleData,
  { time_unit: unit, scale }: Facts,
  palette: Palette,
): Figure {
  // One trace with a break after each member draws far faster than one trace for each.
  const points = [...Map.groupBy(members, (row) => row.variable).values()].flatMap((rows) => [
    ...rows.filter((row) => row.value !== null),
    null,
  ]);
  const data: Trace[] = [
    {
      ...profile(points),
      mode: "lines",
      line: { color: palette.member, width: 0.7 },
      opacity: 0.6,
    },
    band(curve, palette.accent),
    {
      x: curve.map((row) => row.time),
      y: curve.map((row) => row.mean),
      mode: "lines",
      line: { color: palette.accent, width: 2.5 },
      hovertemplate: "Mean: %{y:.3~g}<extra></extra>",
    },
    {
      ...profile(highlighted),
      mode: "lines+markers",
      line: { color: palette.activation, width: 2 },
      marker: { size: 4 },
    },
  ];
  return {
    data,
    layout: {
      ...baseLayout(palette),
      xaxis: timeAxis(palette, unit),
      yaxis: axis(palette, scale === "z" ? "z-score" : "Level"),
    },
  };
}

function profile(points: (Profile | null)[]): Trace {
  return {
    x: points.map((row) => row?.time ?? null),
    y: points.map((row) => row?.value ?? null),
    text: points.map((row) => plain(row?.variable ?? "")),
    hovertemplate: "%{text}: %{y:.3~g}<extra></extra>",
  };
}
