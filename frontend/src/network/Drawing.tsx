import { ActionIcon, Box, Flex } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { IconFocusCentered, IconMinus, IconPlus } from "@tabler/icons-react";
import { useMemo } from "react";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useNodeAliases } from "../run/variables";
import { usePalette } from "../ui/palette";
import type { Graph } from "./graph";
import { forceLayout } from "./layout";
import { EdgeMark, NodeMark } from "./marks";
import { buildScene, type Snapshot } from "./scene";
import { useViewport } from "./useViewport";
import { describeEdge, rewiringTime } from "./wording";

const MOST_NOTED_NODES = 30;

interface Props {
  run: Run;
  graph: Graph;
  snapshot: Snapshot;
  /** Sparkline paths by node. */
  courses?: ReadonlyMap<string, string>;
  selected: string | null;
  onSelect: (node: string | null) => void;
}

/** The network as one SVG that fills the free space of a flex column. */
export function Drawing({ run, graph, snapshot, courses, selected, onSelect }: Props) {
  const palette = usePalette();
  const { ref, width, height } = useElementSize();
  const layout = useMemo(() => forceLayout(graph), [graph]);
  const { svg, place, zoomBy, reset } = useViewport(layout, width, height);
  const [facts, threshold] = [factsOf(run), thresholdOf(run)];
  const aliases = useNodeAliases(run);
  const scene = buildScene({
    graph,
    aliases,
    threshold,
    snapshot,
    focus: selected,
    place,
    width,
    height,
  });
  const noted = graph.nodes.length <= MOST_NOTED_NODES;
  const buttons = [
    { label: "Zoom in", Icon: IconPlus, onClick: () => zoomBy(1.5) },
    { label: "Zoom out", Icon: IconMinus, onClick: () => zoomBy(1 / 1.5) },
    { label: "Reset the view", Icon: IconFocusCentered, onClick: reset },
  ];

  return (
    <Flex flex={1} mih={280}>
      <Box ref={ref} pos="relative" flex={1}>
        <svg
          ref={svg}
          aria-label="Network"
          width={width}
          height={height}
          style={{ position: "absolute", userSelect: "none" }}
          onClick={({ target, currentTarget }) => target === currentTarget && onSelect(null)}
          onKeyDown={({ key }) => key === "Escape" && onSelect(null)}
        >
          <g data-layer="edges">
            {scene.edges.map(({ edge, ...look }) => (
              <EdgeMark
                key={`${edge.source}\t${edge.target}`}
                {...look}
                headless={facts.directed === false}
                colour={
                  snapshot.edgeColour ?? (look.inhibits ? palette.inhibition : palette.activation)
                }
                title={describeEdge(edge, look.inhibits, facts)}
                note={noted && !look.faded ? rewiringTime(edge, facts) : undefined}
              />
            ))}
          </g>
          {scene.nodes.map((node) => (
            <NodeMark
              key={node.name}
              node={node}
              label={scene.labels.get(node)}
              course={courses?.get(node.name)}
              colour={snapshot.nodeColour?.(node.name)}
              selected={node.name === selected}
              palette={palette}
              onSelect={() => onSelect(node.name)}
            />
          ))}
        </svg>
      </Box>
      <ActionIcon.Group orientation="vertical" mt="auto">
        {buttons.map(({ label, Icon, onClick }) => (
          <ActionIcon
            key={label}
            variant="default"
            title={label}
            aria-label={label}
            onClick={onClick}
          >
            <Icon size={16} />
          </ActionIcon>
        ))}
      </ActionIcon.Group>
    </Flex>
  );
}
