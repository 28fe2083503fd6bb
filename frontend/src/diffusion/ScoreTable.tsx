import { SegmentedControl, Text } from "@mantine/core";
import { useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { NodeTable } from "../run/NodeTable";
import { rounded } from "../ui/format";
import { Guarded } from "../ui/Guarded";
import { Pager } from "../ui/Pager";
import { Hint, Section } from "../ui/Section";
import { FDR, type Score } from "./rows";
import { PAGE } from "./shared";

const LISTS = {
  Score: { hint: "Where most arrives. Hubs tend to lead.", empty: "No other node is reached." },
  Surprise: {
    hint: "Where more arrives than from random seeds of like degree (p of 0.05 or less).",
    empty: "No node gets more than is usual.",
  },
  Seeds: { hint: "What stays with the seeds.", empty: "" },
};
type List = keyof typeof LISTS;

export function ScoreTable({ run, set }: { run: Run; set: string }) {
  const [list, setList] = useState<List>("Score");
  const lists = Object.keys(LISTS).filter((name) => name !== "Surprise" || run.facts.random_sets);
  return (
    <Section
      title="Ranking"
      hint={LISTS[list].hint}
      aside={
        <SegmentedControl
          size="xs"
          data={lists}
          value={list}
          onChange={(name) => setList(name as List)}
        />
      }
    >
      <Guarded>
        <Ranking key={`${list} ${set}`} run={run} set={set} list={list} />
      </Guarded>
    </Section>
  );
}

function Ranking({ run, set, list }: { run: Run; set: string; list: List }) {
  const [offset, setOffset] = useState(0);
  const ofSet = ["set", "eq", set] as const;
  // The table is in the order of scores, so any other order is made here.
  const bySurprise = list === "Surprise";
  const { rows, total } = useRows(
    run.id,
    "scores",
    bySurprise
      ? { where: [ofSet, ["p_value", "le", 0.05]] }
      : {
          where: [ofSet, ["seed", "eq", list === "Seeds"], ["score", "ne", 0]],
          offset,
          limit: PAGE,
        },
  );
  if (!total) return <Hint>{LISTS[list].empty}</Hint>;
  const shown = bySurprise ? rows.toSorted(mostSurprising).slice(offset, offset + PAGE) : rows;
  const tests = {
    z: "Standard deviations above what random seeds of like degree give",
    q: "False discovery rate",
  };
  return (
    <>
      <NodeTable
        run={run}
        columns={{
          Score: "The share of the walk, or the heat. ▼ marks what arrives mostly as inhibition",
          ...(run.facts.random_sets ? tests : {}),
        }}
        rows={shown.map((row) => ({ node: row.node, cells: cellsOf(row, !!run.facts.signed) }))}
      />
      <Pager total={total} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}

function mostSurprising(a: Score, b: Score): number {
  return (a.p_value ?? 1) - (b.p_value ?? 1) || (b.z_score ?? 0) - (a.z_score ?? 0);
}

function cellsOf(row: Score, signed: boolean) {
  const { score, signed_score: net, z_score: z, q_value: q } = row;
  const arrow = signed && Math.abs(net) > 1e-9 * score ? (net < 0 ? "▼ " : "▲ ") : "";
  return [
    arrow + rounded(score, 2),
    z?.toFixed(1),
    q !== null && (
      <Text key="q" span inherit fw={q <= FDR ? 700 : undefined}>
        {rounded(q, 2)}
      </Text>
    ),
  ];
}
