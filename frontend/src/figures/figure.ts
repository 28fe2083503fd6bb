import { alpha, DEFAULT_THEME } from "@mantine/core";
import type { Data, Layout, LayoutAxis, PlotData } from "plotly.js";
import type { Palette } from "../ui/palette";

/** A figure is plain data, made by a pure function of table rows and a palette. */
export interface Figure {
  data: Data[];
  layout: Partial<Layout>;
  /** What differs once it is saved, such as a legend for which the page has words or no room. */
  onPaper?: Partial<Layout>;
  /** One line under the saved figure's title: what the page says beside it. */
  caption?: string;
}

export type Trace = Partial<PlotData>;

export const SYMBOLS = [
  "circle",
  "square",
  "triangle-up",
  "diamond",
  "cross",
  "x",
  "star",
  "triangle-down",
  "hourglass",
  "bowtie",
  "pentagon",
  "diamond-tall",
] as const;

/** Plotly reads tags and entities in every label, so names from a file must pass through here. */
export function plain(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function baseLayout(palette: Palette): Partial<Layout> {
  return {
    font: { family: DEFAULT_THEME.fontFamily, size: 11, color: palette.text },
    paper_bgcolor: palette.paper,
    plot_bgcolor: palette.paper,
    margin: { l: 8, r: 8, t: 8, b: 8, pad: 3 },
    showlegend: false,
    hoverlabel: { bgcolor: palette.paper, font: { color: palette.text }, namelength: 40 },
  };
}

export function axis(palette: Palette, title = ""): Partial<LayoutAxis> {
  return {
    title: { text: plain(title), standoff: 6, font: { size: 11, color: palette.muted } },
    tickfont: { size: 10, color: palette.muted },
    gridcolor: palette.grid,
    zeroline: false,
    automargin: true,
    fixedrange: true,
  };
}

export function timeAxis(palette: Palette, unit: string | null | undefined): Partial<LayoutAxis> {
  return { ...axis(palette, unit ? `Time (${unit})` : "Time"), showgrid: false };
}

/** A legend in a row above the figure. */
export function legendAbove(): Partial<Layout> {
  return {
    showlegend: true,
    legend: { orientation: "h", y: 1, yanchor: "bottom", traceorder: "normal" },
  };
}

/** The area between `low` and `high`, at the times that have both. A name puts it in the legend. */
export function band(
  rows: { time: number; low: number | null; high: number | null }[],
  colour: string,
  name?: string,
): Trace {
  const there = rows.filter((row) => row.low !== null && row.high !== null);
  const back = there.toReversed();
  return {
    x: [...there, ...back].map((row) => row.time),
    y: [...there.map((row) => row.high), ...back.map((row) => row.low)],
    mode: "none",
    fill: "toself",
    fillcolor: alpha(colour, 0.16),
    hoverinfo: "skip",
    name,
    showlegend: name !== undefined,
  };
}
