import { ColorSwatch, Group, Paper, Stack, Text } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import type { Edge } from "../api/rows";
import { factsOf, type Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { usePalette } from "../ui/palette";
import { Drawing } from "./Drawing";
import { buildGraph } from "./graph";
import { Legend } from "./Legend";
import type { Snapshot } from "./scene";
import { TimeControl } from "./TimeControl";

/** How an analysis marks a node. Its size runs from 0 to 1. */
export interface Paint {
  colour: string;
  size: number;
}

interface Props {
  run: Run;
  /** Best first. Like `nodes`, it must keep its identity, or the layout is made anew. */
  edges: Edge[];
  /** Drawn even without an edge. */
  nodes: string[];
  paint: (node: string) => Paint | undefined;
  /** What each colour means, and what size stands for. */
  colours: Record<string, string>;
  sizes: string;
  header?: ReactNode;
  /** The times through which the paint changes, if any, and the place of the one shown. */
  clock?: { times: number[]; index: number };
}

/** A network whose nodes carry the result of a question put to it. */
export function PaintedNetwork(props: Props) {
  const { run, edges, nodes, paint, colours, sizes, header, clock } = props;
  const [{ node }, select] = useSelection();
  const { muted } = usePalette();
  const graph = useMemo(() => buildGraph(edges, 0, nodes), [edges, nodes]);
  const snapshot: Snapshot = {
    edge: ({ sign, confidence }) => ({ inhibits: sign < 0, size: confidence / 6 }),
    nodeSize: (name) => paint(name)?.size ?? 0,
    nodeColour: (name) => paint(name)?.colour,
    edgeColour: muted,
  };
  return (
    <Paper flex={1} miw={0} p="sm" component={Stack} gap={6}>
      {header}
      <Drawing
        run={run}
        graph={graph}
        snapshot={snapshot}
        selected={node}
        onSelect={(name) => select({ node: name, variable: null })}
      />
      {clock && clock.times.length > 0 && (
        <TimeControl
          {...clock}
          unit={factsOf(run).time_unit}
          onChange={(time) => select({ time: String(time) })}
        />
      )}
      <Group gap="sm" style={{ rowGap: 0 }}>
        {Object.entries(colours).map(([meaning, colour]) => (
          <Group key={meaning} gap={4}>
            <ColorSwatch color={colour} size={12} withShadow={false} />
            <Text size="xs">{meaning}</Text>
          </Group>
        ))}
        <Legend run={run} edges={edges} sizes={sizes} colour={muted} />
      </Group>
    </Paper>
  );
}
