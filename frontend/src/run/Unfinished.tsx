import { Button, Container, Group, Progress, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { cancelRun, isActive, type Run } from "../api/runs";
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
  const percent = Math.floor(100 * run.progress);
  return (
    <Section title={run.status === "queued" ? "Waiting for its turn" : "Running"}>
      <Progress size="lg" value={percent} animated aria-label="Progress" />
      <Group justify="space-between">
        <Text size="sm" aria-live="polite">
          {run.stage}
        </Text>
        <Text size="sm">{percent}%</Text>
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

function Stopped({ run: { analysis, inputs, parameters, status, error } }: { run: Run }) {
  const again = useStartRun(() => ({ analysis, inputs, parameters }));
  return (
    <Section title={status === "failed" ? "This run failed" : "This run was cancelled"}>
      <ProblemAlert title="What went wrong" problem={error} />
      <ProblemAlert title="This cannot be run" problem={again.error} />
      <Group justify="space-between">
        <Text size="sm">It has no results.</Text>
        <Button variant="default" loading={again.isPending} onClick={() => again.mutate()}>
          Run again
        </Button>
      </Group>
    </Section>
  );
}
