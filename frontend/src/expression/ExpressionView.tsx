import { Badge, Text } from "@mantine/core";
import { useCallback } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { comparisonFigure } from "./figures";
import type { Accuracy, Outcome } from "./rows";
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
      <Verdict run={run} accuracy={accuracy} />
      <Findings run={{ ...run, findings: [] }} />
      <TargetList run={run} accuracy={accuracy} model={model} chosen={target} />
      <Findings run={{ ...run, findings: run.findings.slice(1), warnings: [] }} />
    </Workspace>
  );
}

function Verdict({ run, accuracy }: { run: Run; accuracy: Accuracy[] }) {
  const { rows } = useRows(run.id, "network_scores");
  const draw = useCallback(
    (palette: Palette) => comparisonFigure(rows, accuracy, palette),
    [rows, accuracy],
  );
  const verdict = VERDICTS[run.facts.verdict as Outcome];
  return (
    <Section
      title="Does this network explain the data?"
      aside={<Badge size="lg" variant="light" tt="none" {...verdict} />}
    >
      <Text size="sm">{run.findings[0]}</Text>
      <Plot draw={draw} label="The network beside random ones" height={115} />
    </Section>
  );
}
