import { useAnalysis } from "../api/catalogue";
import { isGuest } from "../api/guest";
import type { Run } from "../api/runs";
import { AnalysisForm } from "../forms/AnalysisForm";
import { Folded } from "../ui/Folded";
import { Section } from "../ui/Section";
import { ENRICH } from "./terms";

/** Tests a run's modules, or its best-scoring nodes, against a file of gene sets. */
export function AskEnrichment({ run }: { run: Run }) {
  const analysis = useAnalysis(ENRICH);
  if (isGuest()) return null;
  return (
    <Section title="What do they have in common?">
      <Folded label="Test against gene sets">
        <AnalysisForm analysis={analysis} subject={run.id} />
      </Folded>
    </Section>
  );
}
