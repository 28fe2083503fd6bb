import { Group, Paper, Slider, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { useSelection } from "../run/selection";
import { Hint } from "../ui/Section";
import { Drawing } from "./Drawing";
import { MOST_EDGES } from "./graph";
import { Legend } from "./Legend";
import type { Snapshot } from "./scene";
import type { CutGraph } from "./useGraph";
import { confidenceName, describeEdges } from "./wording";

interface Props {
  run: Run;
  network: CutGraph;
  snapshot: Snapshot;
  courses?: ReadonlyMap<string, string>;
  /** What edge width and node size stand for. */
  sizes: string;
  controls?: ReactNode;
  footer?: ReactNode;
}

/** The drawing, with its confidence slider, its legend and what may be read into it. */
export function NetworkCard({ run, network, snapshot, courses, sizes, controls, footer }: Props) {
  const [{ node }, select] = useSelection();
  const { confidence_meaning: meaning, level } = factsOf(run);
  const { graph, cut, setCut } = network;
  // The layout follows the cut, so the cut waits until the thumb is let go.
  const [thumb, setThumb] = useState(cut);
  return (
    <Paper flex={1} miw={0} p="sm" component={Stack} gap={6}>
      <Group gap="sm">
        {controls}
        {meaning !== "given" && (
          <Group gap="xs" wrap="nowrap" ml="auto">
            <Text size="xs">
              {confidenceName(factsOf(run))} ≥ {thumb.toFixed(2)}
            </Text>
            <Slider
              w={120}
              size="sm"
              thumbLabel="Least confidence"
              label={null}
              max={1}
              step={0.01}
              value={thumb}
              onChange={setThumb}
              onChangeEnd={setCut}
            />
          </Group>
        )}
      </Group>
      <Drawing
        run={run}
        graph={graph}
        snapshot={snapshot}
        courses={courses}
        selected={node}
        onSelect={(name) => select({ node: name, variable: null })}
      />
      {footer}
      <Legend run={run} edges={graph.edges} sizes={sizes} />
      <Hint>
        {describeEdges(graph.edges, thresholdOf(run), meaning)}{" "}
        {graph.edges.length === MOST_EDGES && "Weaker edges are in the table. "}
        An edge means predictive influence, not binding
        {level === "modules" && ", and an edge between modules is not gene regulation"}.
      </Hint>
    </Paper>
  );
}
