import { Group } from "@mantine/core";
import { hasTable, type Run } from "../api/runs";
import { StartButton } from "../run/StartButton";
import { DIFFUSE, NEIGHBORS, requestOn } from "./request";

/** Starts a diffusion or a search for neighbours at one node of a run's network. */
export function SpreadFromNode({ run, node: start }: { run: Run; node: string }) {
  return (
    <Group gap="xs">
      <StartButton label="Diffuse from here" request={requestOn(run, DIFFUSE, { start })} />
      {(hasTable(run, "effects") || hasTable(run, "score_courses")) && (
        <StartButton
          label="Diffuse over time"
          request={requestOn(run, DIFFUSE, { start, method: "heat", over_time: true })}
        />
      )}
      <StartButton
        label="Neighbours"
        request={requestOn(run, NEIGHBORS, { start, depth: 2, direction: "both" })}
      />
    </Group>
  );
}
