import { useElementSize } from "@mantine/hooks";
import Plotly from "plotly.js-cartesian-dist-min";
import { useEffect, useRef } from "react";
import type { PlotProps } from "./Plot";

const CONFIG = { displayModeBar: false, showTips: false };

export default function PlotlyChart({ figure, label, height }: PlotProps) {
  const { ref: frame, width } = useElementSize();
  const chart = useRef<HTMLDivElement>(null);
  // Plotly finishes a drawing in later steps, which fail if the chart is purged meanwhile.
  const drawing = useRef<Promise<unknown>>(Promise.resolve());

  useEffect(() => {
    const element = chart.current;
    if (!element || !width) return;
    const layout = { ...figure.layout, width, height };
    const draw = () => Plotly.react(element, figure.data, layout, CONFIG);
    drawing.current = drawing.current.then(draw, draw);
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
