import { alpha, CloseButton, Flex, Text } from "@mantine/core";
import { useCallback } from "react";
import { factsOf, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { RankedList } from "../network/RankedList";
import { Findings } from "../run/Findings";
import { nearestTime, useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { Workspace } from "../run/Workspace";
import { withAlias } from "../ui/aliases";
import { rounded } from "../ui/format";
import { type Palette, usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { colourOf, responseFigure } from "./figures";
import { ResponseTable } from "./ResponseTable";
import { useResponses } from "./useResponses";

const MOST_RANKED = 300;
const FULL_SIZE = 2; // standard deviations

export function WhatIfView({ run }: { run: Run }) {
  const palette = usePalette();
  const [selection, select] = useSelection();
  const reach = useRows(run.id, "reach", { limit: MOST_RANKED }).rows;
  const intervention = selection.case ?? reach[0]?.intervention ?? "";
  const { set, others, nodes, edges, times, sizeAt } = useResponses(run, intervention);
  const index = nearestTime(times, selection.time ?? String(times.at(-1)));

  function paint(node: string) {
    if (set.includes(node)) return { colour: palette.text, size: 1 };
    const size = sizeAt(node, index);
    const share = Math.min(1, Math.abs(size) / FULL_SIZE);
    return { colour: alpha(colourOf(size, palette), Math.sqrt(share)), size: share };
  }

  const side = (
    <>
      {selection.node && <Course run={run} intervention={intervention} node={selection.node} />}
      <Section title={`Who responds to ${intervention}`} hint="At the end, in the data's units.">
        <ResponseTable key={intervention} run={run} responses={others} />
      </Section>
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Flex flex={1} gap="sm">
        {reach.length > 1 && (
          <RankedList
            run={run}
            items={reach.map(({ intervention: node, reach: value }) => ({
              node,
              value,
              share: value / (reach[0]?.reach || 1),
            }))}
            chosen={intervention}
            onChoose={(name) => select({ case: name, node: null })}
          >
            <Text size="sm" fw={600}>
              Reach
            </Text>
            <Hint>How many others each one is expected to move.</Hint>
          </RankedList>
        )}
        <PaintedNetwork
          run={run}
          nodes={nodes}
          edges={edges}
          paint={paint}
          colours={{ Set: palette.text, Up: palette.activation, Down: palette.inhibition }}
          sizes="Node size: change so far."
          clock={{ times, index }}
        />
      </Flex>
    </Workspace>
  );
}

function Course({ run, intervention, node }: { run: Run; intervention: string; node: string }) {
  const [, select] = useSelection();
  const where = [
    ["intervention", "eq", intervention],
    ["variable", "eq", node],
  ] as const;
  const { rows } = useRows(run.id, "response_courses", { where });
  const [end] = useRows(run.id, "responses", { where }).rows;
  const unit = factsOf(run).time_unit;
  const draw = useCallback((palette: Palette) => responseFigure(rows, unit, palette), [rows, unit]);
  const hint = end?.peak
    ? `Changes by ${rounded(end.change, 2)} (90% band: ${rounded(end.low, 2)} to ` +
      `${rounded(end.high, 2)}).${end.extrapolated ? " It leaves its observed range." : ""}`
    : "It is not predicted to move.";
  return (
    <Section
      title={withAlias(node, useNodeAliases(run))}
      hint={hint}
      aside={<CloseButton aria-label="Close" onClick={() => select({ node: null })} />}
    >
      {rows.length > 0 && <Plot draw={draw} label={`Response of ${node}`} height={220} />}
    </Section>
  );
}
