import { Text } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { AskEnrichment } from "../enrichment/AskEnrichment";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count, rounded } from "../ui/format";
import type { Score } from "./rows";
import { ScorePicture } from "./ScorePicture";
import { ScoreTable } from "./ScoreTable";
import { CasePicker, NodeSection } from "./shared";

export function DiffusionView({ run }: { run: Run }) {
  const [selection] = useSelection();
  const sets = useRows(run.id, "seed_sets").rows;
  const set = (sets.find((row) => row.set === selection.case) ?? sets[0])?.set ?? "";
  const cases = sets.map((row) => ({
    value: row.set,
    label: `${row.set} (${count(row.seeds, "seed")}${
      row.significant ? `; ${count(row.significant, "node stands", "nodes stand")} out` : ""
    })`,
  }));
  const side = (
    <>
      {selection.node && <NodeScore run={run} set={set} node={selection.node} />}
      <ScoreTable run={run} set={set} />
      <Findings run={run} />
      <AskEnrichment run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <ScorePicture
        run={run}
        set={set}
        header={<CasePicker label="Seed set" cases={cases} chosen={set} />}
      />
    </Workspace>
  );
}

function NodeScore({ run, set, node }: { run: Run; set: string; node: string }) {
  const where = [
    ["set", "eq", set],
    ["node", "eq", node],
  ] as const;
  const [row] = useRows(run.id, "scores", { where }).rows;
  return (
    <NodeSection run={run} node={node}>
      <Text size="sm">{row ? describe(row) : "It is not among the best that were listed."}</Text>
    </NodeSection>
  );
}

function describe({ seed, score, signed_score: net, z_score: z, p_value: p, q_value: q }: Score) {
  if (!score) return "Nothing reaches it.";
  const lowering = (1 - net / score) / 2;
  const tests = Object.entries({ z, p, q }).flatMap(([name, value]) =>
    value === null ? [] : `${name} = ${rounded(value, 2)}`,
  );
  return [
    `${seed ? "A seed, with score" : "Score"} ${rounded(score)}.`,
    lowering >= 0.005 && `Of this, ${Math.round(100 * lowering)}% arrives as inhibition.`,
    tests.length > 0 && `Against random seeds: ${tests.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
