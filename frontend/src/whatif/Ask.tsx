import { Group } from "@mantine/core";
import { useAnalysis } from "../api/catalogue";
import { factsOf, hasTable, type Run } from "../api/runs";
import { AnalysisForm } from "../forms/AnalysisForm";
import { StartButton } from "../run/StartButton";
import { Folded } from "../ui/Folded";
import { heading } from "../ui/format";
import { Section } from "../ui/Section";
import { type Action, SIMULATE, verbOf } from "./request";

type Questions = Record<string, Partial<Record<Action, string>>>;

/** The experiments that can be made on one node of a fitted network. */
export function AskOfNode({ run, node }: { run: Run; node: string }) {
  const actions = ["knockout", "knockdown", "overexpress"] as const;
  const questions = actions.map((action) => [heading(verbOf(action)), { [action]: node }]);
  return <Buttons run={run} questions={Object.fromEntries(questions)} />;
}

/** Those that concern the whole of it. */
export function AskOfNetwork({ run }: { run: Run }) {
  const analysis = useAnalysis(SIMULATE);
  if (!hasTable(run, "equations")) return null;
  const questions: Questions = { "Knock out each in turn": { knockout: "all" }, Forecast: {} };
  for (const input of factsOf(run).inputs ?? []) {
    questions[`Without ${input}`] = { remove_input: input };
  }
  return (
    <Section title="What if?" hint="Or click a node to knock out just that one.">
      <Buttons run={run} questions={questions} />
      <Folded label="Design an experiment">
        <AnalysisForm analysis={analysis} subject={run.id} />
      </Folded>
    </Section>
  );
}

function Buttons({ run, questions }: { run: Run; questions: Questions }) {
  return (
    <Group gap="xs">
      {Object.entries(questions).map(([label, parameters]) => (
        <StartButton
          key={label}
          label={label}
          request={{ analysis: SIMULATE, inputs: { model: run.id }, parameters }}
        />
      ))}
    </Group>
  );
}
