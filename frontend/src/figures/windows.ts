import { alpha } from "@mantine/core";
import type { Layout } from "plotly.js";
import type { Level } from "../api/rows";
import { shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { plain } from "./figure";

const MOST_NAMED = 6;

/** A stretch of one series in which a treatment was on. */
export interface Window {
  name: string;
  series: string;
  start: number;
  end: number;
}

/**
 * From the inputs' levels, each the share of the interval before it that was treated. Where in an
 * interval a treatment began or ended is not kept, so a window adjoins its treated neighbours.
 */
export function windowsOf(levels: Omit<Level, "kind">[]): Window[] {
  const courses = Map.groupBy(levels, (row) => JSON.stringify([row.name, row.series]));
  return [...courses.values()].flatMap((rows) => {
    const windows: Window[] = [];
    rows.forEach(({ name, series, time, level }, at) => {
      const before = rows[at - 1];
      if (!before || !level) return;
      const treated = level * (time - before.time);
      const open = before.level > 0 && windows.at(-1);
      const goesOn = (rows[at + 1]?.level ?? 0) > 0;
      if (open) open.end = goesOn ? time : before.time + treated;
      else windows.push({ name, series, start: goesOn ? time - treated : before.time, end: time });
    });
    return windows;
  });
}

/** The top of a y axis's domain that leaves room for the windows' names. */
export function topUnder(windows: Window[]): number {
  return windows.length ? 0.94 : 1;
}

/** For a layout: the windows as shading behind the curves. */
export function shaded(windows: Window[], palette: Palette): Partial<Layout> {
  return {
    shapes: windows.map(({ name, start, end }) => ({
      type: "rect",
      x0: start,
      x1: end,
      yref: "paper",
      y0: 0,
      y1: 1,
      layer: "below",
      fillcolor: alpha(palette.member, 0.2),
      line: { width: 0 },
      label: {
        text: windows.length > MOST_NAMED ? "" : plain(shortened(name, 16)),
        textposition: "top center",
        font: { size: 9, color: palette.muted },
      },
    })),
  };
}
