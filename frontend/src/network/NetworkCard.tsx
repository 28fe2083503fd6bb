import { Group, Paper, Slider, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { factsOf, type Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { Hint } from "../ui/Section";
import { Drawing } from "./Drawing";
import { describeEdges, MOST_EDGES } from "./graph";
import { Legend } from "./Legend";
import type { Snapshot } from "./scene";
import type { CutGraph } from "./useGraph";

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
  const { graph, shown, cut, setCut } = network;
  return (
    <Paper flex={1} miw={0} p="sm" component={Stack} gap={6}>
      <Group gap="sm">
        {controls}
        {meaning !== "given" && (
          <Group gap="xs" wrap="nowrap" ml="auto">
            <Text size="xs">Confidence ≥ {cut.toFixed(2)}</Text>
            <Slider
              w={120}
              size="sm"
              thumbLabel="Least confidence"
              label={null}
              max={1}
              step={0.01}
              value={cut}
              onChange={setCut}
            />
          </Group>
        )}
      </Group>
      <Drawing
        graph={graph}
        shown={shown}
        snapshot={snapshot}
        courses={courses}
        selected={node}
        onSelect={(name) => select({ node: name, variable: null })}
      />
      {footer}
      <Legend threshold={graph.threshold} sizes={sizes} />
      <Hint>
        {describeEdges(shown, graph.threshold, meaning)}{" "}
        {shown.length === MOST_EDGES && "Weaker edges are in the table. "}
        An edge means predictive influence, not binding
        {level === "modules" && ", and an edge between modules is not gene regulation"}.
      </Hint>
    </Paper>
  );
}
