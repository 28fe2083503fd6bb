import { Accordion, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type Analysis, MAIN_ANALYSIS, useAnalyses } from "../api/catalogue";
import type { Kind } from "../api/uploads";
import { Section } from "../ui/Section";

interface Props {
  title: string;
  kind: Kind;
  form: (analysis: Analysis) => ReactNode;
}

/** A folded form for every analysis whose first input is of this kind. */
export function AnalysisList({ title, kind, form }: Props) {
  const analyses = useAnalyses().filter(({ inputs }) => inputs[0]?.kind === kind);
  return (
    <Section title={title}>
      <Accordion mx="-md" mb="-xs" styles={{ item: { borderBottom: 0 } }}>
        {analyses.map((analysis) => (
          <Accordion.Item key={analysis.name} value={analysis.name}>
            <Accordion.Control styles={{ label: { paddingBlock: 6 } }}>
              <Text size="sm">
                {analysis.title}
                {analysis.name === MAIN_ANALYSIS && ", with options"}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>{form(analysis)}</Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}
