import { Button, Group } from "@mantine/core";
import { hasTable, type Run } from "../api/runs";
import { useStartRun } from "../run/useStartRun";
import { ProblemAlert } from "../ui/ProblemAlert";
import { DIFFUSE, NEIGHBORS, requestOn } from "./request";

/** Starts a diffusion or a search for neighbours at one node of a run's network. */
export function SpreadFromNode({ run, node: start }: { run: Run; node: string }) {
  return (
    <Group gap="xs">
      <Ask label="Diffuse from here" request={requestOn(run, DIFFUSE, { start })} />
      {(hasTable(run, "effects") || hasTable(run, "score_courses")) && (
        <Ask
          label="Diffuse over time"
          request={requestOn(run, DIFFUSE, { start, method: "heat", over_time: true })}
        />
      )}
      <Ask
        label="Neighbours"
        request={requestOn(run, NEIGHBORS, { start, depth: 2, direction: "both" })}
      />
    </Group>
  );
}

function Ask({ label, request }: { label: string; request: ReturnType<typeof requestOn> }) {
  const start = useStartRun(() => request);
  return (
    <>
      <Button size="xs" variant="light" loading={start.isPending} onClick={() => start.mutate()}>
        {label}
      </Button>
      <ProblemAlert title="This cannot be run" problem={start.error} />
    </>
  );
}
