import { useElementSize } from "@mantine/hooks";
import Plotly from "plotly.js-cartesian-dist-min";
import { useEffect, useRef } from "react";
import type { PlotProps } from "./Plot";

export default function PlotlyChart({ figure, label, height }: PlotProps) {
  const { ref: frame, width } = useElementSize();
  const chart = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!chart.current || !width) return;
    const layout = { ...figure.layout, width, height };
    Plotly.react(chart.current, figure.data, layout, { displayModeBar: false, showTips: false });
  }, [figure, width, height]);

  useEffect(() => {
    const element = chart.current;
    return () => {
      if (element) Plotly.purge(element);
    };
  }, []);

  // The chart is out of the flow, so that its own width never keeps the frame from shrinking.
  return (
    <figure ref={frame} aria-label={label} style={{ position: "relative", height, margin: 0 }}>
      <div ref={chart} style={{ position: "absolute" }} />
    </figure>
  );
}
