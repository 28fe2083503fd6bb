import { Loader, NavLink } from "@mantine/core";
import { IconPlayerPlay } from "@tabler/icons-react";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { examplesQuery, MAIN_ANALYSIS } from "../api/catalogue";
import type { Schemas } from "../api/client";
import { isRefusal } from "../api/problem";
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
  // After a lost answer, only the same dataset makes the same request, and so no second run.
  const dataset = useRef<string>(undefined);
  const start = useStartRun(async () => {
    dataset.current ??= (await uploadExample(name)).id;
    return { analysis: MAIN_ANALYSIS, inputs: { data: dataset.current } };
  });
  function run() {
    if (isRefusal(start.error)) dataset.current = undefined; // it may have been deleted
    start.mutate();
  }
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
        onClick={run}
      />
      <ProblemAlert title="The example could not be run" problem={start.error} />
    </>
  );
}
