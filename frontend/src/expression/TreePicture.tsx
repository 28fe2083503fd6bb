import { alpha } from "@mantine/core";
import classes from "../figures/figure.module.css";
import { SaveFigure } from "../figures/SaveFigure";
import { count, rounded, shortened } from "../ui/format";
import { type Palette, usePalette } from "../ui/palette";
import { predictorName, type TreeNode } from "./rows";
import { type Placed, placeTree } from "./treeLayout";

const COLUMN = 102;
const ROW = 36;
const WIDTH = 76;
const HEIGHT = 30;

const KEY = "Round boxes: the predicted value.";
const KEY_WIDTH = 170;

interface Props {
  nodes: TreeNode[];
  label: string;
}

export function TreePicture(props: Props) {
  const picture = (palette: Palette) => <Tree {...props} palette={palette} />;
  return (
    <div className={classes.frame}>
      <div style={{ overflowX: "auto" }}>{picture(usePalette())}</div>
      <div className={classes.save}>
        <SaveFigure label={props.label} picture={picture} />
      </div>
    </div>
  );
}

/** From left to right, so that it grows downwards and fits a narrow panel. */
function Tree({ nodes, label, palette }: Props & { palette: Palette }) {
  const placed = placeTree(nodes);
  const means = placed.map((node) => node.mean);
  const [low, high] = [Math.min(...means), Math.max(...means)];
  const depth = Math.max(...placed.map((node) => node.depth));
  const width = Math.max(depth * COLUMN + WIDTH + 2, KEY_WIDTH);
  const height = (Math.max(...placed.map((node) => node.row)) + 1) * ROW + 16;
  const fill = ({ kind, mean }: Placed) =>
    kind === "leaf"
      ? alpha(palette.accent, 0.06 + (0.4 * (mean - low)) / (high - low || 1))
      : palette.paper;
  return (
    <svg
      role="img"
      aria-label={label}
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      fontSize={10}
    >
      <text y={height - 4} fill={palette.muted}>
        {KEY}
      </text>
      {placed.map((node) => {
        const parent = placed.find((other) => other.node === node.node >> 1);
        const isLeaf = node.kind === "leaf";
        const name = predictorName(node);
        const question = `> ${rounded(node.threshold ?? 0)}?`;
        const samples = count(node.samples, "sample");
        return (
          <g
            key={node.node}
            transform={`translate(${1 + node.depth * COLUMN} ${(node.row + 0.5) * ROW})`}
            textAnchor="middle"
            fill={palette.text}
          >
            <title>{isLeaf ? samples : `${name} ${question} ${samples}`}</title>
            {parent && <Branch rise={(parent.row - node.row) * ROW} palette={palette} />}
            <rect
              y={-HEIGHT / 2}
              width={WIDTH}
              height={HEIGHT}
              rx={isLeaf ? HEIGHT / 2 : 4}
              fill={fill(node)}
              stroke={palette.member}
            />
            <text x={WIDTH / 2} y={-2} fontWeight={700}>
              {isLeaf ? rounded(node.mean) : shortened(name, 11)}
            </text>
            <text x={WIDTH / 2} y={10}>
              {isLeaf ? samples : question}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

/** To a node from its parent, which lies `rise` further down. */
function Branch({ rise, palette }: { rise: number; palette: Palette }) {
  const start = WIDTH - COLUMN;
  return (
    <>
      <path d={`M${start} ${rise} h6 V0 H0`} fill="none" stroke={palette.member} />
      <text x={-11} y={rise > 0 ? -4 : 11} fill={palette.muted}>
        {rise > 0 ? "yes" : "no"}
      </text>
    </>
  );
}
