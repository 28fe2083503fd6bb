import { Alert, Button, Text } from "@mantine/core";
import { IconBulb } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { type Dataset, readAgain } from "../api/uploads";
import { ReadingFields } from "../forms/ReadingFields";
import { Folded } from "../ui/Folded";
import { Guarded } from "../ui/Guarded";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section, Sentences } from "../ui/Section";

export function HowItWasRead({ dataset }: { dataset: Dataset }) {
  const [reading, setReading] = useState(dataset.reading);
  const correction = useMutation({ mutationFn: () => readAgain(dataset.id, reading) });
  return (
    <Section
      title="How the file was read"
      hint={dataset.samples_name && `With the sample sheet ${dataset.samples_name}.`}
    >
      <Sentences items={dataset.notes} />
      <Folded label="Not right? Correct it">
        <Guarded>
          <ReadingFields reading={reading} onChange={setReading} />
        </Guarded>
        <ProblemAlert title="It cannot be read that way" problem={correction.error} />
        <Button
          variant="default"
          loading={correction.isPending}
          onClick={() => correction.mutate()}
        >
          Read again
        </Button>
      </Folded>
    </Section>
  );
}

export function ReplicateSuggestion({ dataset }: { dataset: Dataset }) {
  const merge = useMutation({
    mutationFn: () => readAgain(dataset.id, { ...dataset.reading, repeats: "replicates" }),
  });
  if (!dataset.looks_like_replicates) return null;
  return (
    <>
      <Alert color="yellow" title="These series look like replicates" icon={<IconBulb />}>
        <Text size="sm" mb="xs">
          All {dataset.series.length} follow much the same course. If they repeat one experiment,
          treating them as separate series makes edges look surer than they are.
        </Text>
        <Button
          size="xs"
          variant="default"
          loading={merge.isPending}
          onClick={() => merge.mutate()}
        >
          Treat them as replicates
        </Button>
      </Alert>
      <ProblemAlert title="They cannot be read that way" problem={merge.error} />
    </>
  );
}
