import { Container, Grid, Stack, Text, Title } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { type Dataset, datasetQuery } from "../api/uploads";
import { RunList } from "../run/RunList";
import { count, rounded, timeLabel } from "../ui/format";
import { Section } from "../ui/Section";
import { HowItWasRead, ReplicateSuggestion } from "./corrections";
import { MainJob } from "./MainJob";
import { OtherAnalyses } from "./OtherAnalyses";
import { Design, Heatmap } from "./previews";

export function DatasetPage() {
  const { id = "" } = useParams();
  const { data: dataset } = useSuspenseQuery(datasetQuery(id));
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
            <ReplicateSuggestion dataset={dataset} />
            <HowItWasRead key={JSON.stringify(dataset.reading)} dataset={dataset} />
            <Design dataset={dataset} />
            <Heatmap dataset={dataset} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 4 }}>
          <Stack gap="sm">
            <MainJob dataset={id} />
            <Section title="Runs on these data">
              <RunList dataset={id} />
            </Section>
            <OtherAnalyses dataset={id} />
          </Stack>
        </Grid.Col>
      </Grid>
    </Container>
  );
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
