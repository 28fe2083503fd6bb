import type { Palette } from "../../ui/palette";
import { Edges, MergedEdges } from "./Edges";
import { LabelMark, NodeMark } from "./marks";
import type { Portrait } from "./portrait";
import type { Spot, Stage } from "./stage";

const MOST_SEPARATE_EDGES = 200;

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
  const { snapshot, aliases, courses } = portrait;
  const { spots, links, labels, chosen } = stage;
  const live = tabStop !== undefined;
  const radii = new Map(spots.map((spot) => [spot, stage.radius(snapshot.nodeSize(spot.name))]));
  const radiusOf = (spot: Spot) => radii.get(spot) ?? 0;
  const edges = { portrait, stage, palette, radiusOf };
  return (
    <>
      <g data-layer={live ? "edges" : undefined}>
        {bare || (live && links.length > MOST_SEPARATE_EDGES) ? (
          <MergedEdges {...edges} />
        ) : (
          <Edges {...edges} links={links} />
        )}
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
