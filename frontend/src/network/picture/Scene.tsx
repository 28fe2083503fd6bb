import type { Palette } from "../../ui/palette";
import { rewires } from "../graph";
import { describeEdge, rewiringTime } from "../wording";
import { EdgeMark, LabelMark, NodeMark } from "./marks";
import type { Portrait } from "./portrait";
import type { Spot, Stage } from "./stage";

const MOST_NOTED_NODES = 30;

interface Props {
  portrait: Portrait;
  stage: Stage;
  palette: Palette;
  /** On the screen, the one node that Tab stops at. */
  tabStop?: string;
  /** Without any text, for a thumbnail. */
  bare?: boolean;
}

/** The edges, nodes and labels at one moment. */
export function Scene({ portrait, stage, palette, tabStop, bare }: Props) {
  const { snapshot, facts, aliases, marked, courses } = portrait;
  const { spots, links, labels, chosen, widest } = stage;
  const live = tabStop !== undefined;
  const radii = new Map(spots.map((spot) => [spot, stage.radius(snapshot.nodeSize(spot.name))]));
  const radiusOf = (spot: Spot) => radii.get(spot) ?? 0;
  const thinnest = Math.min(0.9, widest / 3);
  const noted = !bare && spots.length <= MOST_NOTED_NODES;
  return (
    <>
      <g data-layer={live ? "edges" : undefined}>
        {links.map((link) => {
          const { edge, faded } = link;
          const look = snapshot.edge(edge, palette);
          const { inhibits, dashed = edge.confidence < (facts.threshold ?? 0) } = look;
          const width = thinnest + (widest - thinnest) * look.size * (dashed ? 0.5 : 1);
          return (
            <EdgeMark
              key={link.key}
              route={link}
              fromRadius={radiusOf(link.from)}
              toRadius={radiusOf(link.to)}
              width={Math.round(5 * width) / 5}
              colour={look.colour ?? (inhibits ? palette.inhibition : palette.activation)}
              palette={palette}
              inhibits={inhibits}
              headless={facts.directed === false}
              dashed={dashed}
              faded={faded}
              selected={edge.source === marked.source && edge.target === marked.node}
              rewires={rewires(edge)}
              note={noted && !faded ? rewiringTime(edge, facts) : undefined}
              title={bare ? undefined : (look.title ?? describeEdge(edge, inhibits, facts))}
            />
          );
        })}
      </g>
      <g>
        {spots.map((spot) => (
          <NodeMark
            key={spot.name}
            spot={spot}
            radius={radiusOf(spot)}
            alias={aliases.get(spot.name)}
            course={courses?.get(spot.name)}
            colour={snapshot.nodeColour?.(spot.name, palette)}
            selected={chosen.has(spot.name)}
            palette={palette}
            tabIndex={live ? (spot.name === tabStop ? 0 : -1) : undefined}
          />
        ))}
      </g>
      <g fill={palette.text} textAnchor="middle" aria-hidden={live || undefined}>
        {[...(bare ? [] : labels)].map(([spot, label]) => (
          <LabelMark
            key={spot.name}
            spot={spot}
            radius={radiusOf(spot)}
            label={label}
            selected={chosen.has(spot.name)}
            palette={palette}
          />
        ))}
      </g>
    </>
  );
}
