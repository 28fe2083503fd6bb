import { memo } from "react";
import type { Palette } from "../../ui/palette";
import { edgePaths, type Point, pair } from "./geometry";
import { type Label, labelCentre } from "./labels";
import type { Route } from "./routes";
import type { Spot } from "./stage";
import { BASELINE, LINE, textWidth } from "./text";

export interface EdgeMarkProps {
  route: Route;
  fromRadius: number;
  toRadius: number;
  width: number;
  /** Under 1 in a dense picture. */
  headSize?: number;
  colour: string;
  palette: Palette;
  inhibits?: boolean;
  headless?: boolean;
  dashed?: boolean;
  faded?: boolean;
  selected?: boolean;
  rewires?: boolean;
  /** Written beside its middle. */
  note?: string;
  title?: string;
}

export const EdgeMark = memo(function EdgeMark(props: EdgeMarkProps) {
  const { route, width, colour, palette, inhibits, headless, faded, note, title } = props;
  const { line, head, middle } = edgePaths(
    { x: route.from.x, y: route.from.y, radius: props.fromRadius },
    { x: route.to.x, y: route.to.y, radius: props.toRadius },
    route.bend,
    width,
    Boolean(inhibits || headless),
    props.headSize,
  );
  const { group, stroke } = edgeInk(props);
  const beside = { ...middle, x: middle.x + 9 };
  return (
    <g {...group} data-selected={props.selected || undefined}>
      {title && <title>{title}</title>}
      {props.selected && <Glow line={line} width={width} palette={palette} />}
      <path d={line} {...stroke} />
      {!headless && <path d={head} fill={colour} />}
      {props.rewires && (
        <g fill={palette.text} fillOpacity={faded ? 0.2 : 1}>
          <path d={diamond(middle, 5 * (props.headSize ?? 1))} stroke={palette.paper} />
          {note && (
            <>
              <Backing
                x={beside.x + textWidth(note) / 2}
                y={beside.y}
                width={textWidth(note)}
                height={LINE}
                palette={palette}
              />
              <text x={beside.x} y={beside.y + BASELINE} fontStyle="italic">
                {note}
              </text>
            </>
          )}
        </g>
      )}
    </g>
  );
});

/** The attributes of an edge as a whole, and of its line. */
export function edgeInk(
  look: Pick<EdgeMarkProps, "colour" | "width" | "dashed" | "faded" | "selected">,
) {
  const { colour, width, dashed, faded, selected } = look;
  const opacity = selected ? 1 : faded ? 0.12 : dashed ? 0.7 : 0.85;
  const strokeDasharray = dashed ? `${4 + width} ${3 + width / 2}` : undefined;
  return {
    group: { fillOpacity: opacity, strokeOpacity: opacity },
    stroke: { fill: "none", stroke: colour, strokeWidth: width, strokeDasharray },
  };
}

/** The mark of an edge that rewires. */
export function diamond({ x, y }: Point, size: number): string {
  return `M${pair({ x: x - size, y })}l${size},${-size}l${size},${size}l${-size},${size}Z`;
}

/** What marks an edge as selected, or as pointed at. */
export function Glow({ line, width, palette }: { line: string; width: number; palette: Palette }) {
  return (
    <path
      d={line}
      fill="none"
      stroke={palette.text}
      strokeOpacity={0.22}
      strokeWidth={width + 9}
      strokeLinecap="round"
    />
  );
}

interface NodeMarkProps {
  spot: Spot;
  radius: number;
  alias: string | null | undefined;
  /** A path for the node's own time course, drawn inside it where there is room. */
  course: string | undefined;
  colour: string | undefined;
  selected: boolean;
  palette: Palette;
  /** Makes it a button. */
  tabIndex: number | undefined;
}

export const NodeMark = memo(function NodeMark(props: NodeMarkProps) {
  const { spot, radius, alias, course, colour, selected, palette, tabIndex } = props;
  const { name, faded } = spot;
  const button = {
    role: "button",
    "aria-label": name,
    "aria-pressed": selected,
    "data-node": name,
  };
  return (
    <g
      {...(tabIndex !== undefined && { ...button, tabIndex })}
      strokeOpacity={faded ? 0.3 : undefined}
    >
      <title>{alias ? `${name} (${alias})` : name}</title>
      {/* Not moved by a transform, of which a browser has to keep track at every redraw. */}
      <circle
        cx={spot.x}
        cy={spot.y}
        r={radius}
        fill={colour ?? (selected ? palette.accent : palette.node)}
        fillOpacity={colour && faded ? 0.3 : undefined}
        stroke={selected ? palette.text : colour ? palette.muted : palette.accent}
        strokeWidth={selected ? 2.5 : radius > 5 ? 1.25 : 0.75}
      />
      {course && radius > 9 && (
        <path
          d={course}
          transform={`translate(${pair(spot)}) scale(${radius})`}
          fill="none"
          stroke={selected ? palette.paper : palette.accent}
          strokeWidth={1.5 / radius}
          strokeLinejoin="round"
        />
      )}
    </g>
  );
});

type LabelMarkProps = Pick<NodeMarkProps, "spot" | "radius" | "selected" | "palette">;

export const LabelMark = memo(function LabelMark(props: LabelMarkProps & { label: Label }) {
  const { spot, radius, label, selected, palette } = props;
  const [name, alias] = label.lines;
  const centre = labelCentre({ ...spot, radius }, label);
  return (
    <g data-label={spot.name}>
      <Backing {...centre} width={label.width} height={label.height} palette={palette} />
      <text
        x={centre.x}
        y={centre.y + BASELINE - (alias ? LINE / 2 : 0)}
        fontWeight={selected ? 700 : undefined}
        fillOpacity={spot.faded ? 0.45 : undefined}
      >
        {name}
        {alias && (
          <tspan x={centre.x} dy={LINE} fontStyle="italic" fontWeight={400}>
            {alias}
          </tspan>
        )}
      </text>
    </g>
  );
});

/** Keeps text readable over edges. An outline would do too, but drawing programs paint it on top. */
function Backing(props: Point & { width: number; height: number; palette: Palette }) {
  const { x, y, width, height, palette } = props;
  const box = { x: x - width / 2, y: y - height / 2, width, height };
  return <rect {...box} rx={3} fill={palette.paper} fillOpacity={0.75} />;
}
