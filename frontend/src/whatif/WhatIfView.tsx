import { CloseButton, Flex, Text } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { RankedList } from "../network/RankedList";
import { Findings } from "../run/Findings";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { Hint, Section } from "../ui/Section";
import { ResponsePanel } from "./ResponsePanel";
import { ResponsePicture } from "./ResponsePicture";
import { ResponseTable } from "./ResponseTable";
import { useResponders } from "./useResponses";

const MOST_RANKED = 300;

export function WhatIfView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const reach = useRows(run.id, "reach", { limit: MOST_RANKED }).rows;
  const intervention = selection.case ?? reach[0]?.intervention ?? "";
  const others = useResponders(run, intervention);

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
        <ResponsePicture run={run} intervention={intervention} />
      </Flex>
    </Workspace>
  );
}
