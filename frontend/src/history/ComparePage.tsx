import { Anchor, Container, NativeSelect, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { Link, useParams, useSearchParams } from "react-router";
import { useAnalyses } from "../api/catalogue";
import { provenanceQuery, type Run, recentRunsQuery, runQuery } from "../api/runs";
import { useOrigin } from "../run/useOrigin";
import { Guarded } from "../ui/Guarded";
import { Section, Sentences } from "../ui/Section";
import { Agreement } from "./Agreement";
import { differing, inputSettings, settingsOf } from "./settings";
import { Trail } from "./Trail";
import { fullTitle } from "./titles";

export function ComparePage() {
  const { id = "" } = useParams();
  const [search, setSearch] = useSearchParams();
  const analyses = useAnalyses();
  const { data: run } = useSuspenseQuery(runQuery(id));
  const { title } = useOrigin(run);
  const nearby = useSuspenseQuery(recentRunsQuery(run.subject?.id)).data.items;
  const latest = useSuspenseQuery(recentRunsQuery(undefined)).data.items;
  const alike = (other: Run) => other.analysis === run.analysis;
  const here = nearby.filter((other) => other.id !== id);
  const elsewhere = latest.filter((one) => alike(one) && one.subject?.id !== run.subject?.id);
  const chosen = search.get("run") ?? (here.find(alike) ?? here[0] ?? elsewhere[0])?.id;
  const groups = [
    { group: "On the same file", runs: here, label: (one: Run) => fullTitle(one, analyses) },
    {
      group: "On other files",
      runs: elsewhere,
      label: (one: Run) => `${one.subject?.file_name} · ${fullTitle(one, analyses)}`,
    },
  ].filter(({ runs }) => runs.length);
  return (
    <Container size="lg" w="100%" px={0}>
      <Trail run={run} via={{ id, name: title }} title="Compare" />
      {chosen ? (
        <Stack gap="sm">
          <NativeSelect
            label="Compare with"
            value={chosen}
            data={groups.map(({ group, runs, label }) => ({
              group,
              items: runs.map((one) => ({ value: one.id, label: label(one) })),
            }))}
            onChange={({ target }) => setSearch({ run: target.value })}
          />
          <Guarded key={chosen}>
            <Comparison first={run} secondId={chosen} />
          </Guarded>
        </Stack>
      ) : (
        <Section title="There is no other run to compare with">
          <Anchor component={Link} to={`/runs/${id}/repeat`} size="sm">
            Repeat this one with changes
          </Anchor>
        </Section>
      )}
    </Container>
  );
}

function Comparison({ first, secondId }: { first: Run; secondId: string }) {
  const { data: second } = useSuspenseQuery(runQuery(secondId));
  const rows = differing(useDescription(first), useDescription(second));
  return (
    <>
      <Section title="What differs">
        {rows.length ? (
          <Table
            layout="fixed"
            data={{ head: ["Input or setting", "This run", "The other run"], body: rows }}
          />
        ) : (
          <Text size="sm">Nothing: they have the same inputs and settings.</Text>
        )}
      </Section>
      <Agreement first={first} second={second} />
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
        <Outcome title="This run" run={first} />
        <Outcome title="The other run" run={second} />
      </SimpleGrid>
    </>
  );
}

function useDescription(run: Run) {
  const { analysis } = useOrigin(run);
  const { inputs, version } = useSuspenseQuery(provenanceQuery(run)).data;
  return [
    { label: "Analysis", text: analysis?.title ?? run.analysis },
    ...inputSettings(inputs, analysis),
    ...settingsOf(run, analysis),
    ...(version ? [{ label: "Version of Tidenet", text: version }] : []),
  ];
}

function Outcome({ title, run }: { title: string; run: Run }) {
  const link = (
    <Anchor component={Link} to={`/runs/${run.id}`} size="sm" truncate>
      {useOrigin(run).title}
    </Anchor>
  );
  const said = [...run.findings, ...run.warnings.map((warning) => `Warning: ${warning}`)];
  return (
    <Section title={title} aside={link}>
      <Sentences
        items={run.status === "succeeded" ? said : [`It has no results (${run.status}).`]}
      />
    </Section>
  );
}
