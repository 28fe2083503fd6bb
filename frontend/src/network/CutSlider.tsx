import { Group, Slider, Text } from "@mantine/core";
import { memo, useMemo, useState } from "react";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { fromCut } from "./looks";
import type { CutGraph } from "./useGraph";
import { describeEdges } from "./wording";

/** The least confidence shown, and what the edges from there on amount to. */
export const CutSlider = memo(function CutSlider({
  run,
  network,
}: {
  run: Run;
  network: CutGraph;
}) {
  const { cut, setCut, graphAt } = network;
  const facts = factsOf(run);
  // The words follow the thumb. The picture waits until it is let go.
  const [held, setHeld] = useState({ cut, thumb: cut });
  if (held.cut !== cut) setHeld({ cut, thumb: cut });
  const { thumb } = held;
  const { edges } = useMemo(() => graphAt(thumb), [graphAt, thumb]);
  return (
    <Group gap="sm" wrap="nowrap" flex="1 1 380px">
      {facts.confidence_meaning !== "given" && (
        <div>
          <Text size="xs" style={{ whiteSpace: "nowrap" }}>
            {fromCut(thumb, facts)}
          </Text>
          <Slider
            w={120}
            my={3}
            size="sm"
            thumbLabel="Least confidence"
            label={null}
            max={1}
            step={0.01}
            value={thumb}
            onChange={(thumb) => setHeld({ cut, thumb })}
            onChangeEnd={(value) => setCut(String(value))}
          />
        </div>
      )}
      <Text size="xs" c="dimmed" aria-live="polite">
        {describeEdges(edges, thresholdOf(run), facts.confidence_meaning)}
      </Text>
    </Group>
  );
});
