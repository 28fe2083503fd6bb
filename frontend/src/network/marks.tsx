import type { Palette } from "../ui/palette";
import { type Disc, edgePaths } from "./geometry";
import type { Label } from "./labels";
import type { SceneNode } from "./scene";

interface EdgeMarkProps {
  from: Disc;
  to: Disc;
  width: number;
  inhibits: boolean;
  dashed?: boolean;
  faded?: boolean;
  colour: string;
  title?: string;
}

export function EdgeMark(props: EdgeMarkProps) {
  const { from, to, width, inhibits, dashed, faded, colour, title } = props;
  const { line, head } = edgePaths(from, to, width, inhibits);
  const opacity = faded ? 0.1 : dashed ? 0.6 : 0.85;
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
      <path d={head} fill={colour} />
    </g>
  );
}

interface NodeMarkProps {
  node: SceneNode;
  label: Label | undefined;
  /** A path for the node's own time course, drawn inside it where there is room. */
  course: string | undefined;
  selected: boolean;
  palette: Palette;
  onSelect: () => void;
}

export function NodeMark({ node, label, course, selected, palette, onSelect }: NodeMarkProps) {
  const { name, x, y, radius, faded } = node;
  const ink = selected ? palette.paper : palette.accent;
  const opacity = faded ? 0.3 : 1;
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
    <g
      role="button"
      aria-label={name}
      aria-pressed={selected}
      tabIndex={0}
      className="mantine-focus-auto"
      data-node={name}
      transform={`translate(${x},${y})`}
      strokeOpacity={opacity}
      cursor="pointer"
      onClick={onSelect}
      onKeyDown={({ key }) => (key === "Enter" || key === " ") && onSelect()}
    >
      <title>{name}</title>
      <circle
        r={radius}
        fill={selected ? palette.accent : palette.node}
        stroke={palette.accent}
        strokeWidth={1.25}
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
          y={label.y}
          dominantBaseline="central"
          textAnchor="middle"
          fontSize={11}
          fontWeight={selected ? 700 : 500}
          fill={palette.text}
          fillOpacity={faded ? 0.45 : 1}
          stroke={palette.paper}
          strokeWidth={3}
          strokeLinejoin="round"
          paintOrder="stroke"
        >
          {label.text}
        </text>
      )}
    </g>
  );
}
