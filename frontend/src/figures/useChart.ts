import type { PlotlyHTMLElement, PlotMouseEvent } from "plotly.js";
import Plotly from "plotly.js-cartesian-dist-min";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Figure } from "./figure";
import type { PlotProps } from "./Plot";
import { type Choices, legendKey, withChoices } from "./paper";

const CONFIG = { displayModeBar: false, showTips: false };

/** Where Plotly has put the axes, in pixels. It has no public way to tell. */
interface Placed {
  _size: { l: number; t: number; w: number; h: number };
  xaxis?: { _offset: number; _length: number; d2p: (value: number) => number };
}

type Chart = PlotlyHTMLElement & { _fullLayout: Placed };

interface Options extends Pick<PlotProps, "height" | "onPick"> {
  width: number;
  /** Clicks on the legend are recorded here. */
  choices: Choices;
}

/** Keeps a figure drawn in the element that gets `ref`. */
export function useChart(figure: Figure, { width, height, choices, onPick }: Options) {
  const ref = useRef<HTMLDivElement>(null);
  const [placed, setPlaced] = useState<Placed>();
  const pick = useEffectEvent(({ points: [point] }: PlotMouseEvent) => point && onPick?.(point));
  // Plotly finishes a drawing in later steps, which fail if the chart is purged meanwhile.
  const drawing = useRef<Promise<unknown>>(Promise.resolve());

  useEffect(() => {
    const element = ref.current;
    if (!element || !width) return;
    let outdated = false;
    const redraw = async () => {
      if (outdated) return;
      const layout = { ...figure.layout, width, height };
      const data = withChoices(figure.data, choices);
      const chart = (await Plotly.react(element, data, layout, CONFIG)) as Chart;
      const measure = () => setPlaced({ ...chart._fullLayout });
      measure();
      chart.removeAllListeners("plotly_click");
      chart.removeAllListeners("plotly_restyle");
      chart.on("plotly_click", (event) => pick(event));
      chart.on("plotly_restyle", ([, changed]) => {
        for (const trace of changed.flatMap((index) => data[index] ?? [])) {
          choices.set(legendKey(trace), trace.visible ?? true);
        }
        measure();
      });
    };
    drawing.current = drawing.current.then(redraw, redraw);
    return () => {
      outdated = true;
    };
  }, [figure, width, height, choices]);

  useEffect(() => {
    const element = ref.current;
    return () => {
      drawing.current = drawing.current.finally(() => element && Plotly.purge(element));
    };
  }, []);

  /** The place of a line that crosses the figure at `x`, if that is on the axis. */
  function lineAt(x: number) {
    if (!placed?.xaxis) return undefined;
    const { xaxis, _size } = placed;
    const along = xaxis.d2p(x);
    const isOnAxis = along >= -1 && along <= xaxis._length + 1;
    return isOnAxis ? { left: xaxis._offset + along, top: _size.t, height: _size.h } : undefined;
  }

  return { ref, lineAt };
}
