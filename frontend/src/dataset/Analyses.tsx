import { Accordion, Button, Paper, Stack, Text } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { MAIN_ANALYSIS, useAnalyses } from "../api/catalogue";
import { AnalysisForm } from "../forms/AnalysisForm";
import { useStartRun } from "../run/useStartRun";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section } from "../ui/Section";

/** The one button, and a form for every analysis that takes a dataset. */
export function Analyses({ dataset }: { dataset: string }) {
  const analyses = useAnalyses().filter(({ inputs }) => inputs[0]?.kind === "dataset");
  const main = analyses.find(({ name }) => name === MAIN_ANALYSIS);
  const start = useStartRun(() => ({ analysis: MAIN_ANALYSIS, inputs: { data: dataset } }));
  return (
    <>
      <Paper p="md" component={Stack} gap="sm">
        <Button
          size="lg"
          rightSection={<IconArrowRight size={20} />}
          loading={start.isPending}
          onClick={() => start.mutate()}
        >
          {main?.title}
        </Button>
        <Text size="sm">{main?.summary}</Text>
        <ProblemAlert title="This cannot be run" problem={start.error} />
      </Paper>
      <Section title="Other analyses">
        <Accordion mx="-md" mb="-md" styles={{ item: { borderBottom: 0 } }}>
          {analyses.map((analysis) => (
            <Accordion.Item key={analysis.name} value={analysis.name}>
              <Accordion.Control styles={{ label: { paddingBlock: 8 } }}>
                <Text size="sm">
                  {analysis === main ? "The same, with options" : analysis.title}
                </Text>
              </Accordion.Control>
              <Accordion.Panel>
                <AnalysisForm analysis={analysis} subject={dataset} />
              </Accordion.Panel>
            </Accordion.Item>
          ))}
        </Accordion>
      </Section>
    </>
  );
}
