import { Button, Container, Group, Progress, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { cancelRun, estimateQuery, isActive, type Run, type RunRequest } from "../api/runs";
import { roughly, secondsLeft } from "../forms/duration";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint, Section } from "../ui/Section";
import { useStartRun } from "./useStartRun";

/** A run without results. `lost` is why its state could not be refreshed, if so. */
export function Unfinished({ run, lost }: { run: Run; lost: Error | null }) {
  return (
    <Container size="sm" w="100%" mt="10vh">
      {isActive(run) ? <Working run={run} lost={lost} /> : <Stopped run={run} />}
    </Container>
  );
}

function Working({ run, lost }: { run: Run; lost: Error | null }) {
  const cancel = useMutation({ mutationFn: () => cancelRun(run.id) });
  const timeLeft = useTimeLeft(run);
  const percent = Math.floor(100 * run.progress);
  return (
    <Section title={run.status === "queued" ? "Waiting for its turn" : "Running"}>
      <Progress size="lg" value={percent} animated aria-label="Progress" />
      <Group justify="space-between">
        <Text size="sm" aria-live="polite">
          {run.stage}
        </Text>
        <Text size="sm">{[`${percent}%`, timeLeft].filter(Boolean).join(" · ")}</Text>
      </Group>
      <ProblemAlert title="Progress is not known" problem={lost} />
      <ProblemAlert title="It was not cancelled" problem={cancel.error} />
      <Group justify="space-between">
        <Hint>You can leave this page; the run carries on.</Hint>
        <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      </Group>
    </Section>
  );
}

function useTimeLeft(run: Run): string | undefined {
  const { data: estimate } = useQuery(estimateQuery(requestOf(run)));
  // Compiling is no part of the estimate.
  if (!estimate || run.stage.startsWith("Compiling")) return undefined;
  if (run.status === "queued") return `then ${roughly(estimate.seconds)}`;
  const elapsed = Math.max(0, Date.now() - Date.parse(run.started_at ?? run.created_at)) / 1000;
  return `${roughly(secondsLeft(estimate.seconds, elapsed, run.progress))} left`;
}

function requestOf({ analysis, inputs, parameters, name }: Run): RunRequest {
  return { analysis, inputs, parameters, name };
}

function Stopped({ run }: { run: Run }) {
  const { status, error } = run;
  const again = useStartRun(() => requestOf(run));
  return (
    <Section title={status === "failed" ? "This run failed" : "This run was cancelled"}>
      <ProblemAlert title="What went wrong" problem={error} />
      <ProblemAlert title="This cannot be run" problem={again.error} />
      <Group justify="space-between">
        <Text size="sm" flex={1}>
          It has no results.
        </Text>
        <Button component={Link} to={`/runs/${run.id}/repeat`} variant="default">
          Repeat with changes
        </Button>
        <Button variant="default" loading={again.isPending} onClick={() => again.mutate()}>
          Run again
        </Button>
      </Group>
    </Section>
  );
}
