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
  const { route, width, colour, palette, inhibits, headless, dashed, faded, note, title } = props;
  const { line, head, middle } = edgePaths(
    { x: route.from.x, y: route.from.y, radius: props.fromRadius },
    { x: route.to.x, y: route.to.y, radius: props.toRadius },
    route.bend,
    width,
    Boolean(inhibits || headless),
  );
  const opacity = props.selected ? 1 : faded ? 0.12 : dashed ? 0.7 : 0.85;
  return (
    <g fillOpacity={opacity} strokeOpacity={opacity} data-selected={props.selected || undefined}>
      {title && <title>{title}</title>}
      {props.selected && <Glow line={line} width={width} palette={palette} />}
      <path
        d={line}
        fill="none"
        stroke={colour}
        strokeWidth={width}
        strokeDasharray={dashed ? `${4 + width} ${3 + width / 2}` : undefined}
      />
      {!headless && <path d={head} fill={colour} />}
      {props.rewires && (
        <g
          transform={`translate(${pair(middle)})`}
          fill={palette.text}
          fillOpacity={faded ? 0.2 : 1}
        >
          <path d="M-5,0L0,-5L5,0L0,5Z" stroke={palette.paper} />
          {note && (
            <>
              <Backing
                x={9 + textWidth(note) / 2}
                y={0}
                width={textWidth(note)}
                height={LINE}
                palette={palette}
              />
              <text x={9} y={BASELINE} fontStyle="italic">
                {note}
              </text>
            </>
          )}
        </g>
      )}
    </g>
  );
});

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
      transform={`translate(${pair(spot)})`}
      strokeOpacity={faded ? 0.3 : undefined}
    >
      <title>{alias ? `${name} (${alias})` : name}</title>
      <circle
        r={radius}
        fill={colour ?? (selected ? palette.accent : palette.node)}
        fillOpacity={colour && faded ? 0.3 : undefined}
        stroke={selected ? palette.text : colour ? palette.muted : palette.accent}
        strokeWidth={selected ? 2.5 : radius > 5 ? 1.25 : 0.75}
      />
      {course && radius > 9 && (
        <path
          d={course}
          transform={`scale(${radius})`}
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
    <g transform={`translate(${pair(centre)})`} data-label={spot.name}>
      <Backing x={0} y={0} width={label.width} height={label.height} palette={palette} />
      <text
        y={BASELINE - (alias ? LINE / 2 : 0)}
        fontWeight={selected ? 700 : undefined}
        fillOpacity={spot.faded ? 0.45 : undefined}
      >
        {name}
        {alias && (
          <tspan x={0} dy={LINE} fontStyle="italic" fontWeight={400}>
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
