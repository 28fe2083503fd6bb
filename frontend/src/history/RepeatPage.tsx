import { Container } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { useAnalysis } from "../api/catalogue";
import { provenanceQuery, runQuery } from "../api/runs";
import { AnalysisForm } from "../forms/AnalysisForm";
import type { Values } from "../forms/fields";
import { useOrigin } from "../run/useOrigin";
import { Section } from "../ui/Section";
import { Trail } from "./Trail";

/** An analysis's form, filled in as it was for an earlier run. */
export function RepeatPage() {
  const { id = "" } = useParams();
  const { data: run } = useSuspenseQuery(runQuery(id));
  const { inputs } = useSuspenseQuery(provenanceQuery(run)).data;
  const analysis = useAnalysis(run.analysis);
  const { title } = useOrigin(run);
  const firstName = analysis.inputs[0]?.name ?? "";
  const { [firstName]: first, ...others } = inputs;
  const files = Object.entries(others).map(([name, { id, file, exists }]) => [
    name,
    { name: file.name, id: exists ? id : undefined },
  ]);
  const draft = { name: "", values: run.parameters as Values, files: Object.fromEntries(files) };
  const reread = Object.values(inputs).find(({ has_changed }) => has_changed);
  const hint = reread
    ? `The way that ${reread.file.name} is read has changed since. The new run reads it the new way.`
    : "This makes a new run. The earlier one stays as it is.";
  return (
    <Container size="sm" w="100%">
      <Trail run={run} via={{ id, name: title }} title="Repeat with changes" />
      <Section title={analysis.title} hint={hint}>
        <AnalysisForm
          analysis={analysis}
          subject={first?.id ?? ""}
          obstacle={first?.exists ? undefined : `${first?.file.name} has been deleted.`}
          like={{ run: id, upload: run.subject?.id, draft }}
        />
      </Section>
    </Container>
  );
}
