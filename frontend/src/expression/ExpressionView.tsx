import { Badge, Text } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { Section } from "../ui/Section";
import { AgainstRandom } from "./ExpressionFigures";
import type { Outcome } from "./rows";
import { TargetList } from "./TargetList";
import { TargetPanel } from "./TargetPanel";

const VERDICTS: Record<Outcome, { color: string; children: string }> = {
  better: { color: "cyan", children: "Better than random networks" },
  "no better": { color: "orange", children: "No better than random networks" },
  untestable: { color: "gray", children: "Cannot be told" },
  "no edges": { color: "orange", children: "No edge holds up" },
};

/** The verdict on a network, its targets, and the models of one of them. */
export function ExpressionView({ run }: { run: Run }) {
  const [selection] = useSelection();
  const accuracy = useRows(run.id, "accuracy").rows;
  const model = selection.test === "tree" ? "tree" : "gaussian";
  const target = selection.variable ?? accuracy[0]?.target;
  const side = target && <TargetPanel key={target} run={run} name={target} model={model} />;
  return (
    <Workspace side={side}>
      <Verdict run={run} />
      <Findings run={{ ...run, findings: [] }} />
      <TargetList run={run} accuracy={accuracy} model={model} chosen={target} />
      <Findings run={{ ...run, findings: run.findings.slice(1), warnings: [] }} />
    </Workspace>
  );
}

function Verdict({ run }: { run: Run }) {
  const verdict = VERDICTS[run.facts.verdict as Outcome];
  return (
    <Section
      title="Does this network explain the data?"
      aside={<Badge size="lg" variant="light" tt="none" {...verdict} />}
    >
      <Text size="sm">{run.findings[0]}</Text>
      <AgainstRandom run={run} />
    </Section>
  );
}
