import type { Palette } from "../../ui/palette";
import { rewires } from "../graph";
import { describeEdge, rewiringTime } from "../wording";
import { edgePaths } from "./geometry";
import { diamond, EdgeMark, edgeInk } from "./marks";
import type { Portrait } from "./portrait";
import type { Link, Spot, Stage } from "./stage";

const MOST_NOTED_NODES = 30;

interface Props {
  portrait: Portrait;
  stage: Stage;
  palette: Palette;
  radiusOf: (spot: Spot) => number;
}

/** Each edge as a mark of its own, which a drawing program can edit. */
export function Edges({ links, ...props }: Props & { links: Link[] }) {
  const { portrait, stage, palette, radiusOf } = props;
  const { facts } = portrait;
  const noted = stage.spots.length <= MOST_NOTED_NODES;
  return links.map((link) => {
    const { title, ...look } = lookOf(link, props);
    return (
      <EdgeMark
        key={link.key}
        {...look}
        route={link}
        fromRadius={radiusOf(link.from)}
        toRadius={radiusOf(link.to)}
        headSize={stage.headSize}
        palette={palette}
        headless={facts.directed === false}
        selected={link.selected}
        rewires={rewires(link.edge)}
        note={noted && !link.faded ? rewiringTime(link.edge, facts) : undefined}
        title={title ?? describeEdge(link.edge, look.inhibits, facts)}
      />
    );
  });
}

/** The same picture from one path for each look, which a browser redraws several times faster. */
export function MergedEdges(props: Props) {
  const { portrait, stage, palette } = props;
  const looks = new Map<string, ReturnType<typeof lookOf> & { lines: string; heads: string }>();
  let diamonds = "";
  for (const link of stage.links) {
    const look = lookOf(link, props);
    const key = `${look.faded} ${look.dashed} ${look.colour} ${look.width}`;
    const merged = looks.get(key) ?? { ...look, lines: "", heads: "" };
    const blunt = look.inhibits || portrait.facts.directed === false;
    const { line, head, middle } = pathsOf(link, look.width, blunt, props);
    merged.lines += line;
    merged.heads += head;
    looks.set(key, merged);
    if (rewires(link.edge) && !link.faded) diamonds += diamond(middle, 5 * stage.headSize);
  }
  const thinFirst = [...looks].sort(([, a], [, b]) => +b.faded - +a.faded || a.width - b.width);
  return (
    <>
      {thinFirst.map(([key, { lines, heads, ...look }]) => {
        const { group, stroke } = edgeInk(look);
        return (
          <g key={key} {...group}>
            <path d={lines} {...stroke} />
            {portrait.facts.directed !== false && <path d={heads} fill={look.colour} />}
          </g>
        );
      })}
      <path d={diamonds} fill={palette.text} />
      <Edges {...props} links={stage.links.filter((link) => link.selected)} />
    </>
  );
}

function lookOf({ edge, faded }: Link, { portrait, stage: { widest }, palette }: Props) {
  const { inhibits, size, colour, dashed, title } = portrait.snapshot.edge(edge, palette);
  const weak = dashed === undefined && edge.confidence < (portrait.facts.threshold ?? 0);
  const thinnest = Math.min(0.9, widest / 3);
  const width = thinnest + (widest - thinnest) * size * (weak ? 0.5 : 1);
  return {
    inhibits,
    faded,
    title,
    // In steps too small to see, so that few looks occur.
    width: Math.round(4 * width) / 4,
    colour: colour ?? (inhibits ? palette.inhibition : palette.activation),
    dashed: dashed ?? weak,
  };
}

const drawnLast = new WeakMap<Link, { shape: number[]; paths: ReturnType<typeof edgePaths> }>();

/** Writing numbers is the slow part, and most edges keep their shape from one time to the next. */
function pathsOf(link: Link, width: number, blunt: boolean, { stage, radiusOf }: Props) {
  // The line starts under its source, so a hub that grows does not change all of its edges.
  const radius = radiusOf(link.to);
  const shape = [radius, width, +blunt];
  const last = drawnLast.get(link);
  if (last?.shape.every((value, place) => value === shape[place])) return last.paths;
  const from = { x: link.from.x, y: link.from.y, radius: stage.radius(0) };
  const to = { x: link.to.x, y: link.to.y, radius };
  const paths = edgePaths(from, to, link.bend, width, blunt, stage.headSize);
  drawnLast.set(link, { shape, paths });
  return paths;
}
