import { Group, Text, UnstyledButton } from "@mantine/core";
import { memo, useMemo } from "react";
import { SaveFigure } from "../figures/SaveFigure";
import { usePalette } from "../ui/palette";
import { buildGraph } from "./graph";
import type { Portrait } from "./picture/portrait";
import { Scene } from "./picture/Scene";
import { wholeStage } from "./picture/Still";
import { type Frame, Strip } from "./picture/Strip";

const THUMBNAIL = { width: 240, height: 170 };
/** More could not be told apart at that size. */
const MOST_THUMBNAIL_EDGES = 150;

interface Props {
  portrait: Portrait;
  frames: Frame[];
  time: number;
  onChoose: (time: number) => void;
}

/** The network at several times, side by side. Each is a button that goes there. */
export function Snapshots({ portrait, frames, time, onChoose }: Props) {
  const palette = usePalette();
  return (
    <Group component="section" aria-label="Snapshots" gap={4} wrap="nowrap" align="start">
      {frames.map((frame) => (
        <UnstyledButton
          key={frame.time}
          flex={1}
          bdrs="sm"
          bd={`2px solid ${frame.time === time ? palette.accent : palette.grid}`}
          aria-pressed={frame.time === time}
          onClick={() => onChoose(frame.time)}
        >
          <Thumbnail
            graph={portrait.graph}
            layout={portrait.layout}
            facts={portrait.facts}
            marked={portrait.marked}
            snapshot={frame.snapshot}
          />
          <Text size="xs" ta="center">
            {frame.label}
          </Text>
        </UnstyledButton>
      ))}
      <SaveFigure
        label="Snapshots of the network"
        picture={(palette) => <Strip portrait={portrait} frames={frames} palette={palette} />}
      />
    </Group>
  );
}

const Thumbnail = memo(function Thumbnail(
  props: Pick<Portrait, "graph" | "layout" | "facts" | "marked" | "snapshot">,
) {
  const palette = usePalette();
  const { edges, nodes } = props.graph;
  const graph = useMemo(() => {
    const few = edges.length <= MOST_THUMBNAIL_EDGES;
    return buildGraph(edges.slice(0, MOST_THUMBNAIL_EDGES), 0, few ? nodes : []);
  }, [edges, nodes]);
  const portrait = { ...props, graph, aliases: new Map(), caption: [], keys: () => [] };
  return (
    <svg
      viewBox={`0 0 ${THUMBNAIL.width} ${THUMBNAIL.height}`}
      width="100%"
      height={66}
      display="block"
      aria-hidden="true"
    >
      <Scene
        portrait={portrait}
        stage={wholeStage(portrait, THUMBNAIL, 0)}
        palette={palette}
        bare
      />
    </svg>
  );
});
