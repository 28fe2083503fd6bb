import { Accordion, Text } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useLocation } from "react-router";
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
  const [open, setOpen] = useSessionStorage<string | null>({
    key: `open form ${useLocation().pathname}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  return (
    <Section title={title}>
      <Accordion
        value={open}
        onChange={setOpen}
        mx="-md"
        mb="-xs"
        styles={{ item: { borderBottom: 0 } }}
      >
        {analyses.map((analysis) => (
          <Accordion.Item key={analysis.name} value={analysis.name}>
            <Accordion.Control styles={{ label: { paddingBlock: 6 } }}>
              <Text size="sm">
                {analysis.title}
                {analysis.name === MAIN_ANALYSIS && ", with options"}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>{open === analysis.name && form(analysis)}</Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}
