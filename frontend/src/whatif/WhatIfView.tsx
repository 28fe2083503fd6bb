import { CloseButton, Flex, Text } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { RankedList } from "../network/RankedList";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { Hint } from "../ui/Section";
import { ResponsePanel } from "./ResponsePanel";
import { ResponsePicture } from "./ResponsePicture";
import { ResponseTable } from "./ResponseTable";

const MOST_RANKED = 300;

export function WhatIfView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const reach = useRows(run.id, "reach", { limit: MOST_RANKED }).rows;
  const intervention = selection.case ?? reach[0]?.intervention ?? "";

  const side = (
    <>
      {selection.node && (
        <ResponsePanel
          run={run}
          intervention={intervention}
          node={selection.node}
          aside={<CloseButton aria-label="Close" onClick={() => select({ node: null })} />}
        />
      )}
      <ResponseTable key={intervention} run={run} intervention={intervention} />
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
        <ResponsePicture run={run} intervention={intervention} />
      </Flex>
    </Workspace>
  );
}
