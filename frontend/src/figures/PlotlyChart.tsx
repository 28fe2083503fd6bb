import { useElementSize } from "@mantine/hooks";
import type { PlotMouseEvent } from "plotly.js";
import Plotly from "plotly.js-cartesian-dist-min";
import { useEffect, useEffectEvent, useMemo, useRef } from "react";
import { usePalette } from "../ui/palette";
import { withCursor } from "./figure";
import type { PlotProps } from "./Plot";

const CONFIG = { displayModeBar: false, showTips: false };

export default function PlotlyChart({ draw, label, height, cursor, onPick }: PlotProps) {
  const palette = usePalette();
  const plain = useMemo(() => draw(palette), [draw, palette]);
  const figure = useMemo(
    () => (cursor === undefined ? plain : withCursor(plain, cursor, palette)),
    [plain, cursor, palette],
  );
  const pick = useEffectEvent(({ points: [point] }: PlotMouseEvent) => point && onPick?.(point));
  const { ref: frame, width } = useElementSize();
  const chart = useRef<HTMLDivElement>(null);
  // Plotly finishes a drawing in later steps, which fail if the chart is purged meanwhile.
  const drawing = useRef<Promise<unknown>>(Promise.resolve());

  useEffect(() => {
    const element = chart.current;
    if (!element || !width) return;
    const layout = { ...figure.layout, width, height };
    const redraw = async () => {
      const drawn = await Plotly.react(element, figure.data, layout, CONFIG);
      drawn.removeAllListeners("plotly_click");
      drawn.on("plotly_click", (event) => pick(event));
    };
    drawing.current = drawing.current.then(redraw, redraw);
  }, [figure, width, height]);

  useEffect(() => {
    const element = chart.current;
    return () => {
      drawing.current = drawing.current.finally(() => element && Plotly.purge(element));
    };
  }, []);

  // The chart is out of the flow, so that its own width never keeps the frame from shrinking.
  return (
    <figure ref={frame} aria-label={label} style={{ position: "relative", height, margin: 0 }}>
      <div ref={chart} style={{ position: "absolute" }} />
    </figure>
  );
}
