import { drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { Point } from "./geometry";
import type { Layout } from "./layout";

/**
 * Maps a layout onto an SVG that can be panned and zoomed, and whose `[data-node]` elements can be
 * dragged. Zooming spreads the nodes without enlarging them, which is what untangles a dense graph.
 */
export function useViewport(layout: Layout, width: number, height: number) {
  const svg = useRef<SVGSVGElement>(null);
  const [view, setView] = useState(zoomIdentity);
  const [moved, setMoved] = useState<Layout>(new Map());
  const zoomer = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([0.5, 30])
        .on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => setView(event.transform)),
    [],
  );
  // Few nodes are drawn large.
  const margin = layout.size > 40 ? 26 : 48;
  const inner = { x: width - 2 * margin, y: height - 2 * margin };

  const move = useEffectEvent((name: string, event: Event) => {
    const [x, y] = view.invert(pointer((event as TouchEvent).touches?.[0] ?? event, svg.current));
    const point = { x: (x - margin) / inner.x, y: (y - margin) / inner.y };
    setMoved((before) => new Map(before).set(name, point));
  });

  useEffect(() => {
    if (!svg.current) return;
    const dragger = drag<SVGSVGElement, unknown, string | undefined>()
      .clickDistance(4)
      .subject(({ sourceEvent }) => sourceEvent.target.closest("[data-node]")?.dataset.node)
      .on("drag", (event) => move(event.subject, event.sourceEvent));
    select(svg.current).call(dragger).call(zoomer);
  }, [zoomer]);

  return {
    svg,
    place(name: string): Point {
      const { x, y } = moved.get(name) ?? (layout.get(name) as Point);
      return { x: view.applyX(margin + x * inner.x), y: view.applyY(margin + y * inner.y) };
    },
    zoomBy(factor: number) {
      if (svg.current) zoomer.scaleBy(select(svg.current), factor);
    },
    reset() {
      if (svg.current) zoomer.transform(select(svg.current), zoomIdentity);
      setMoved(new Map());
    },
  };
}
