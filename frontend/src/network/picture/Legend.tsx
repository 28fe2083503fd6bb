import type { Edge, Facts } from "../../api/rows";
import type { Palette } from "../../ui/palette";
import { rewires } from "../graph";
import { confidenceName } from "../wording";
import { EdgeMark, type EdgeMarkProps } from "./marks";
import { BASELINE, textWidth, wrapped } from "./text";

/** What a kind of edge or a node's colour means. With neither, a note. */
export interface Key {
  text: string;
  edge?: Pick<EdgeMarkProps, "colour" | "inhibits" | "headless" | "dashed" | "rewires">;
  node?: string;
}

export const ROW = 17;
export const PADDING = 8;
const SAMPLE = { from: { x: 0, y: 0 }, to: { x: 28, y: 0 }, bend: 0 };

/** The kinds of edge in use. `colour` is that of every edge, if they all have one. */
export function edgeKeys(edges: Edge[], facts: Facts, palette: Palette, colour?: string): Key[] {
  const threshold = facts.threshold ?? 0;
  const signed = facts.directed !== false && (!colour || edges.some((edge) => edge.sign));
  return [
    signed && { text: "Activates", edge: { colour: colour ?? palette.activation } },
    signed && { text: "Inhibits", edge: { colour: colour ?? palette.inhibition, inhibits: true } },
    edges.some((edge) => edge.confidence < threshold) && {
      text: `${confidenceName(facts)} under ${threshold}`,
      edge: { colour: palette.muted, dashed: true, headless: true },
    },
    edges.some(rewires) && {
      text: "Rewires",
      edge: { colour: palette.muted, rewires: true, headless: true },
    },
  ].filter((key) => key !== false);
}

/** Sets the keys in rows, like words. */
export function flowKeys(keys: Key[], width: number) {
  let [x, y] = [PADDING, ROW / 2 + 2];
  const placed = keys.flatMap((key) => {
    const indent = key.edge ? 31 : key.node ? 15 : 0;
    return wrapped(key.text, width - 2 * PADDING - indent).map((text, line) => {
      const length = indent + textWidth(text);
      if (x > PADDING && (line > 0 || x + length > width - PADDING)) [x, y] = [PADDING, y + ROW];
      const one = { ...(line ? {} : key), text, indent, x, y };
      x += length + 10;
      return one;
    });
  });
  return { placed, height: y + ROW / 2 + 2 };
}

interface Props {
  legend: ReturnType<typeof flowKeys>;
  top: number;
  palette: Palette;
}

export function Legend({ legend, top, palette }: Props) {
  return legend.placed.map(({ text, edge, node, indent, x, y }) => (
    <g key={`${x} ${y}`} transform={`translate(${x},${top + y})`}>
      {edge && (
        <EdgeMark
          route={SAMPLE}
          fromRadius={0}
          toRadius={0}
          width={2}
          palette={palette}
          {...edge}
        />
      )}
      {node && <circle cx={5.5} r={5.5} fill={node} />}
      <text x={indent} y={BASELINE} fill={palette.text}>
        {text}
      </text>
    </g>
  ));
}
