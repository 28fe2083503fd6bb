import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Palette } from "../ui/palette";

/** Fonts that drawing programs have, and journals ask for. */
export const PAPER_FONT = "Arial, Helvetica, sans-serif";

const MARGIN = 10;
const TITLE_SIZE = 13;

/** A picture under its title, on paper, as drawing programs can read it. */
export function standalone(picture: ReactNode, title: string, palette: Palette): SVGSVGElement {
  const inner = typeof picture === "string" ? parsed(picture) : rendered(picture);
  const box = inner.viewBox.baseVal;
  const [across, down] = [
    Number(inner.getAttribute("width")) || box.width,
    Number(inner.getAttribute("height")) || box.height,
  ];
  const top = 2 * MARGIN + TITLE_SIZE;
  const width = Math.ceil(Math.max(across, titleWidth(title)) + 2 * MARGIN);
  const height = Math.ceil(top + down + MARGIN);
  const svg = rendered(
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} fontFamily={PAPER_FONT}>
      <title>{title}</title>
      <rect width={width} height={height} fill={palette.paper} />
      <text
        x={MARGIN}
        y={MARGIN + TITLE_SIZE}
        fontSize={TITLE_SIZE}
        fontWeight="bold"
        fill={palette.text}
      >
        {title}
      </text>
    </svg>,
  );
  for (const [name, value] of Object.entries({ x: MARGIN, y: top, width: across, height: down })) {
    inner.setAttribute(name, String(value));
  }
  svg.append(inner);
  for (const element of svg.querySelectorAll("[fill^=rgba], [stroke^=rgba]")) splitAlpha(element);
  return svg;
}

export function toSvg(svg: SVGSVGElement): Blob {
  // A name may hold control characters, which XML forbids.
  const markup = new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, " ");
  return new Blob(['<?xml version="1.0" encoding="UTF-8"?>\n', markup], { type: "image/svg+xml" });
}

function parsed(markup: string): SVGSVGElement {
  const holder = new DOMParser().parseFromString(markup, "text/html");
  return holder.querySelector("svg") as SVGSVGElement;
}

function rendered(picture: ReactNode): SVGSVGElement {
  const holder = document.createElement("div");
  const root = createRoot(holder);
  flushSync(() => root.render(picture));
  const svg = holder.querySelector("svg")?.cloneNode(true);
  root.unmount();
  return svg as SVGSVGElement;
}

function titleWidth(title: string): number {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.font = `bold ${TITLE_SIZE}px ${PAPER_FONT}`;
  return pen.measureText(title).width;
}

/** SVG 1.1 has no rgba(), and programs that keep to it paint such a colour black. */
function splitAlpha(element: Element): void {
  for (const paint of ["fill", "stroke"]) {
    const [, rgb, alpha] = element.getAttribute(paint)?.match(/^rgba\((.+),(.+)\)$/) ?? [];
    if (!rgb) continue;
    const opacity = Number(element.getAttribute(`${paint}-opacity`) ?? 1) * Number(alpha);
    element.setAttribute(paint, `rgb(${rgb})`);
    element.setAttribute(`${paint}-opacity`, opacity.toFixed(3));
  }
}
