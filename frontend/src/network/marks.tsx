import type { Palette } from "../ui/palette";
import { type Disc, edgePaths } from "./geometry";
import type { Label } from "./labels";
import classes from "./marks.module.css";
import type { SceneNode } from "./scene";

/** Ink that stays readable over edges. */
const HALO = {
  fill: "var(--mantine-color-text)",
  stroke: "var(--mantine-color-body)",
  fillOpacity: 1,
  strokeOpacity: 1,
  strokeWidth: 3,
  strokeLinejoin: "round",
  paintOrder: "stroke",
} as const;

interface EdgeMarkProps {
  from: Disc;
  to: Disc;
  width: number;
  inhibits: boolean;
  headless?: boolean;
  dashed?: boolean;
  faded?: boolean;
  rewires?: boolean;
  /** Written beside its middle. */
  note?: string;
  colour: string;
  title?: string;
}

export function EdgeMark(props: EdgeMarkProps) {
  const { from, to, width, inhibits, dashed, faded, rewires, note, colour, title } = props;
  const { line, head, middle } = edgePaths(from, to, width, inhibits || Boolean(props.headless));
  const opacity = faded ? 0.12 : dashed ? 0.7 : 0.85;
  return (
    <g fillOpacity={opacity} strokeOpacity={opacity}>
      {title && <title>{title}</title>}
      <path
        d={line}
        fill="none"
        stroke={colour}
        strokeWidth={width}
        strokeDasharray={dashed ? `${4 + width} ${3 + width / 2}` : undefined}
      />
      {!props.headless && <path d={head} fill={colour} />}
      {rewires && (
        <g transform={`translate(${middle.x},${middle.y})`} opacity={faded ? 0.2 : 1} {...HALO}>
          <path d="M-5,0L0,-5L5,0L0,5Z" />
          <text x={9} dominantBaseline="central" fontSize={10} fontStyle="italic">
            {note}
          </text>
        </g>
      )}
    </g>
  );
}

interface NodeMarkProps {
  node: SceneNode;
  label: Label | undefined;
  /** A path for the node's own time course, drawn inside it where there is room. */
  course: string | undefined;
  colour: string | undefined;
  selected: boolean;
  palette: Palette;
  onSelect: () => void;
}

export function NodeMark(props: NodeMarkProps) {
  const { node, label, course, colour, selected, palette, onSelect } = props;
  const { name, alias, x, y, radius, faded } = node;
  const ink = selected ? palette.paper : palette.accent;
  const opacity = faded ? 0.3 : 1;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
    <g
      role="button"
      aria-label={name}
      aria-pressed={selected}
      tabIndex={0}
      className={classes.node}
      data-node={name}
      transform={`translate(${x},${y})`}
      strokeOpacity={opacity}
      onClick={onSelect}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && onSelect()}
    >
      <title>{alias ? `${name} (${alias})` : name}</title>
      <circle
        r={radius}
        fill={colour ?? (selected ? palette.accent : palette.node)}
        fillOpacity={colour && faded ? opacity : undefined}
        stroke={colour && !selected ? palette.muted : palette.accent}
        strokeWidth={colour && selected ? 3.5 : 1.25}
      />
      {course && radius > 9 && (
        <path
          d={course}
          transform={`scale(${radius})`}
          fill="none"
          stroke={ink}
          strokeWidth={1.5 / radius}
          strokeLinejoin="round"
        />
      )}
      {label && (
        <text
          x={label.x}
          y={label.y - (alias ? 6 : 0)}
          dominantBaseline="central"
          textAnchor="middle"
          fontSize={11}
          fontWeight={selected ? 700 : 500}
          {...HALO}
          fillOpacity={faded ? 0.45 : 1}
        >
          {label.lines[0]}
          {alias && (
            <tspan x={label.x} dy={12} fontStyle="italic" fontWeight={400}>
              {label.lines[1]}
            </tspan>
          )}
        </text>
      )}
    </g>
  );
}
