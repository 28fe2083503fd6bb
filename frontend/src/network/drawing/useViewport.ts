import { drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import type { Point } from "../picture/geometry";

/** The node, or the node's label, on which an event happened. */
export function nodeOf({ target }: { target: EventTarget | null }): string | undefined {
  const mark = (target as Element).closest<SVGElement>("[data-node], [data-label]");
  return mark?.dataset.node ?? mark?.dataset.label;
}

/**
 * An SVG that can be panned and zoomed, and whose nodes can be dragged. Its area begins at `top`.
 * A new `arrangement` is first seen whole.
 */
export function useViewport(
  top: number,
  arrangement: string,
  onDrag: (name: string, to: Point) => void,
) {
  const svg = useRef<SVGSVGElement>(null);
  const [transform, setTransform] = useState(zoomIdentity);
  const zoomer = useMemo(
    () =>
      zoom<SVGSVGElement, unknown>()
        .scaleExtent([0.5, 30])
        .clickDistance(4)
        .on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => setTransform(event.transform)),
    [],
  );
  const view = useMemo(() => {
    const { k, x, y } = transform;
    return { k, x, y: y + (k - 1) * top };
  }, [transform, top]);

  function pointOf(event: Event): Point {
    const [x, y] = pointer((event as TouchEvent).touches?.[0] ?? event, svg.current);
    return { x, y: y - top };
  }
  const dragTo = useEffectEvent((name: string, event: Event) => onDrag(name, pointOf(event)));

  useEffect(() => {
    if (!svg.current) return;
    const dragger = drag<SVGSVGElement, unknown, string | undefined>()
      .clickDistance(4)
      .subject(({ sourceEvent }) => nodeOf(sourceEvent))
      .on("drag", (event) => dragTo(event.subject, event.sourceEvent));
    select(svg.current).call(dragger).call(zoomer).on("dblclick.zoom", null);
  }, [zoomer]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the arrangement is the occasion
  useEffect(() => {
    if (svg.current) zoomer.transform(select(svg.current), zoomIdentity);
  }, [zoomer, arrangement]);

  const surface = () => select(svg.current as SVGSVGElement);
  return {
    svg,
    view,
    pointOf,
    zoomBy: (factor: number) => zoomer.scaleBy(surface(), factor),
    panBy: ({ x, y }: Point) => zoomer.translateBy(surface(), x / view.k, y / view.k),
    reset: () => zoomer.transform(surface(), zoomIdentity),
  };
}
