import { Accordion, Text } from "@mantine/core";
import { MAIN_ANALYSIS, useAnalyses } from "../api/catalogue";
import { AnalysisForm } from "../forms/AnalysisForm";
import { Section } from "../ui/Section";

const NEED_NO_TIMES = ["predict-expression"];

interface Props {
  dataset: string;
  /** Why nothing can be run yet, if so. */
  obstacle?: string;
  /** The same, for the analyses that need times. */
  timedObstacle?: string;
}

/** A form for every analysis that takes a dataset. */
export function OtherAnalyses({ dataset, obstacle, timedObstacle }: Props) {
  const analyses = useAnalyses().filter(({ inputs }) => inputs[0]?.kind === "dataset");
  return (
    <Section title="Other analyses">
      <Accordion mx="-md" mb="-xs" styles={{ item: { borderBottom: 0 } }}>
        {analyses.map((analysis) => (
          <Accordion.Item key={analysis.name} value={analysis.name}>
            <Accordion.Control styles={{ label: { paddingBlock: 6 } }}>
              <Text size="sm">
                {analysis.title}
                {analysis.name === MAIN_ANALYSIS && ", with options"}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>
              <AnalysisForm
                analysis={analysis}
                subject={dataset}
                obstacle={NEED_NO_TIMES.includes(analysis.name) ? obstacle : timedObstacle}
              />
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}
