import { Loader, NavLink } from "@mantine/core";
import { IconPlayerPlay } from "@tabler/icons-react";
import { useSuspenseQuery } from "@tanstack/react-query";
import { examplesQuery, MAIN_ANALYSIS } from "../api/catalogue";
import type { Schemas } from "../api/client";
import { uploadExample } from "../api/uploads";
import { useStartRun } from "../run/useStartRun";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section } from "../ui/Section";

export function Examples() {
  const { data: examples } = useSuspenseQuery(examplesQuery);
  return (
    <Section title="Or try an example" hint="Simulated data. One click runs the whole analysis.">
      {examples.map((example) => (
        <Example key={example.name} {...example} />
      ))}
    </Section>
  );
}

function Example({ name, title, summary }: Schemas["Example"]) {
  const start = useStartRun(async () => ({
    analysis: MAIN_ANALYSIS,
    inputs: { data: (await uploadExample(name)).id },
  }));
  return (
    <>
      <NavLink
        component="button"
        bd="1px solid var(--tidenet-rule)"
        bdrs="md"
        fw={500}
        label={title}
        description={summary}
        styles={{ description: { fontWeight: 400 } }}
        disabled={start.isPending}
        leftSection={
          start.isPending ? (
            <Loader size={20} />
          ) : (
            <IconPlayerPlay size={20} color="var(--mantine-color-anchor)" />
          )
        }
        onClick={() => start.mutate()}
      />
      <ProblemAlert title="The example could not be run" problem={start.error} />
    </>
  );
}
