import { Container, Grid, Stack, Text, Title } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { type Dataset, datasetQuery } from "../api/uploads";
import { RunList } from "../run/RunList";
import { Design } from "../samples/Design";
import { Likeness, SuspectsNotice } from "../samples/Likeness";
import { type Draft, useDraft } from "../samples/useDraft";
import { count, rounded, timeLabel } from "../ui/format";
import { Section } from "../ui/Section";
import { HowItWasRead, ReplicateSuggestion } from "./corrections";
import { MainJob } from "./MainJob";
import { OtherAnalyses } from "./OtherAnalyses";
import { Heatmap, Values } from "./previews";
import { useIsRereading } from "./useCorrection";

const NO_TIMES = "Give each sample its time first, in the sample sheet.";

export function DatasetPage() {
  const { id = "" } = useParams();
  const { data: dataset } = useSuspenseQuery(datasetQuery(id));
  const draft = useDraft(dataset);
  const obstacle = obstacleTo(draft, useIsRereading(id));
  const timedObstacle = obstacle ?? (dataset.times ? undefined : NO_TIMES);
  return (
    <Container size="xl" w="100%" px={0}>
      <title>{`${dataset.file_name} · Tidenet`}</title>
      <Title>{dataset.file_name}</Title>
      <Text c="dimmed" mb="sm">
        {counts(dataset).join(" · ")}
      </Text>
      <Grid gap="sm">
        <Grid.Col span={{ base: 12, md: 8 }}>
          <Stack gap="sm">
            <SuspectsNotice dataset={dataset} />
            <ReplicateSuggestion dataset={dataset} />
            {dataset.times && <HowItWasRead dataset={dataset} />}
            <Design dataset={dataset} draft={draft} />
            {/* Missing times are the first thing to see. */}
            {!dataset.times && <HowItWasRead dataset={dataset} />}
            <Grid gap="sm" grow>
              <Grid.Col span={{ base: 12, sm: 5 }} display="grid">
                <Values dataset={dataset} />
              </Grid.Col>
              {dataset.pca && (
                <Grid.Col span={{ base: 12, sm: 7 }} display="grid">
                  <Likeness dataset={dataset} draft={draft} />
                </Grid.Col>
              )}
            </Grid>
            <Heatmap dataset={dataset} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Stack gap="sm">
            <MainJob dataset={id} obstacle={timedObstacle} />
            <Section title="Runs on these data">
              <RunList subject={id} />
            </Section>
            <OtherAnalyses dataset={id} obstacle={obstacle} timedObstacle={timedObstacle} />
          </Stack>
        </Grid.Col>
      </Grid>
    </Container>
  );
}

function obstacleTo(draft: Draft, isRereading: boolean): string | undefined {
  if (isRereading) return "Reading the file again…";
  return draft.isEdited ? "Apply or discard your edits to the sample sheet first." : undefined;
}

function counts({ variables, samples, times, time_unit, series, missing }: Dataset): string[] {
  const timing = times
    ? [
        `${count(times.length, "time point")} from ${rounded(times[0] ?? 0, 6)} to ${timeLabel(times.at(-1) ?? 0, time_unit)}`,
        count(series.length, "series", "series"),
      ]
    : [];
  return [
    count(variables, "variable"),
    count(samples, "sample"),
    ...timing,
    missing ? count(missing, "missing value") : "no missing values",
  ];
}
