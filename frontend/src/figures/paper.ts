import type { Data } from "plotly.js";
import type { Palette } from "../ui/palette";
import type { Figure, Trace } from "./figure";
import { PAPER_FONT } from "./svg";

// With its margins the figure is 170 mm wide, two columns of a journal, and its text 8 points.
const WIDTH = 622;
const LEAST_HEIGHT = 340;

/** Which entries of a legend the user has switched on or off. */
export type Choices = Map<string, Trace["visible"]>;

export function legendKey(trace: Data): string {
  const { legendgroup, name } = trace as Trace;
  return JSON.stringify([legendgroup, name]);
}

/** Always copies, as Plotly writes a click on the legend into the traces that it was given. */
export function withChoices(data: Data[], choices: Choices): Trace[] {
  return (data as Trace[]).map((trace) => ({
    ...trace,
    visible: choices.get(legendKey(trace)) ?? trace.visible ?? true,
  }));
}

/** A figure as it is saved: at a size of its own, and without the curves that are switched off. */
export function forPaper(
  { data, layout, onPaper, caption }: Figure,
  { height, cursor, choices }: { height: number; cursor?: number; choices: Choices },
  palette: Palette,
) {
  const line = { color: palette.muted, width: 1 };
  const crossing = { type: "line", x0: cursor, x1: cursor, yref: "paper", y0: 0, y1: 1 } as const;
  return {
    data: withChoices(data, choices).map((one) => ({ ...one, visible: one.visible === true })),
    layout: {
      ...layout,
      width: WIDTH,
      height: Math.max(height, LEAST_HEIGHT),
      font: { ...layout.font, family: PAPER_FONT },
      shapes: [...(layout.shapes ?? []), ...(cursor === undefined ? [] : [{ ...crossing, line }])],
      ...(caption && { title: captionAbove(caption, palette) }),
      ...onPaper,
    },
  };
}

function captionAbove(text: string, palette: Palette) {
  const place = { x: 0, xanchor: "left", y: 1, yanchor: "top", yref: "container" } as const;
  const font = { size: 11, color: palette.muted };
  return { text, font, ...place, automargin: true, pad: { t: 2, b: 8 } };
}
