import { useAnalysis } from "../api/catalogue";
import type { Run } from "../api/runs";
import { AnalysisForm } from "../forms/AnalysisForm";
import { Folded } from "../ui/Folded";
import { Section } from "../ui/Section";
import { ENRICH } from "./terms";

/** Tests a run's modules, or its best-scoring nodes, against a file of gene sets. */
export function AskEnrichment({ run }: { run: Run }) {
  return (
    <Section title="What do they have in common?">
      <Folded label="Test against gene sets">
        <AnalysisForm analysis={useAnalysis(ENRICH)} subject={run.id} />
      </Folded>
    </Section>
  );
}
