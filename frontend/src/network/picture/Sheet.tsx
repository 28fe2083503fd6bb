import type { ComponentProps } from "react";
import { listed, shortened } from "../../ui/format";
import type { Palette } from "../../ui/palette";
import type { Size } from "./geometry";
import { type flowKeys, Legend, PADDING, ROW } from "./Legend";
import type { Portrait } from "./portrait";
import { FONT, wrapped } from "./text";

/** Of a caption's letters to the others', at its size and weight. */
const CAPTION_SCALE = 1.25;

/** The caption and the selection, as lines that fit a width. */
export function captionLines({ caption, marked }: Portrait, width: number): string[] {
  const { node, source, also } = marked;
  const chosen = [source ? `${source} → ${node}` : node, ...also].flatMap((one) => one ?? []);
  const names = chosen.map((name) => shortened(name, 80));
  const parts = names.length ? [...caption, `Selected: ${listed(names)}`] : caption;
  return wrapped(parts.join(" · "), (width - 2 * PADDING) / CAPTION_SCALE);
}

/** The same for a figure that leaves the screen. */
export function fullCaption(portrait: Portrait, width: number): string[] {
  const caption = [...portrait.caption, ...(portrait.unseen ?? [])];
  return captionLines({ ...portrait, caption }, width);
}

export function captionHeight(lines: number): number {
  return ROW * lines + PADDING;
}

interface Props extends Omit<ComponentProps<"svg">, keyof Size> {
  /** The room for the children, between the caption and the legend. */
  area: Size;
  caption: string[];
  legend: ReturnType<typeof flowKeys>;
  palette: Palette;
}

/** An SVG that stands alone: it needs no style sheet, and has its caption and legend inside. */
export function Sheet({ area, caption, legend, palette, children, ...svg }: Props) {
  const { width } = area;
  const top = captionHeight(caption.length);
  const height = top + area.height + legend.height;
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: callers name it, and a title would be a tooltip
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      {...FONT}
      {...svg}
    >
      <rect width={width} height={height} fill={palette.paper} />
      <g transform={`translate(0,${top})`}>{children}</g>
      {/* Over whatever zooming pushes out of the area. */}
      <rect width={width} height={top} fill={palette.paper} />
      <rect y={top + area.height} width={width} height={legend.height} fill={palette.paper} />
      {caption.map((line, row) => (
        <text
          key={line}
          x={PADDING}
          y={ROW * (row + 1)}
          fontSize={12}
          fontWeight={600}
          fill={palette.text}
        >
          {line}
        </text>
      ))}
      <Legend legend={legend} top={top + area.height} palette={palette} />
    </svg>
  );
}
