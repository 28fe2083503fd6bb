import { Flex, Group, SegmentedControl, Table, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { RankedList } from "../network/RankedList";
import { Findings } from "../run/Findings";
import { NodeLink } from "../run/NodeLink";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Hint, Section } from "../ui/Section";
import { CallPicture } from "./CallPicture";
import { NodeCall } from "./NodeCall";
import { ShareCells } from "./parts";
import { type Call, percent } from "./rows";
import { Accuracy, Calibration } from "./Trust";

const PAGE = 8;

interface Props {
  run: Run;
  /** The selected node's call, if there is one. */
  chosen: Call[];
  /** Stands above the list of labels. */
  heading: ReactNode;
}

export function LabelView({ run, chosen, heading }: Props) {
  const [selection, select] = useSelection();
  const labels = useRows(run.id, "labels").rows;
  const hasNew = labels.some(({ called }) => called > 0);
  const [labelled, setLabelled] = useState(!hasNew);
  const [call] = chosen;
  const about = labels.find((row) => row.label === (selection.case ?? call?.label)) ?? labels[0];
  const label = about?.label ?? "";
  // Another list starts at its top.
  const list = `${labelled} ${label}`;
  const [place, setPlace] = useState({ list, offset: 0 });
  const offset = place.list === list ? place.offset : 0;
  const where = [
    ["label", "eq", label],
    ["labelled", "eq", labelled],
  ] as const;
  const { rows, total } = useRows(run.id, "calls", { where, offset, limit: PAGE });
  const counts = labels.map((row) => (labelled ? row.tested : row.called));
  const most = Math.max(1, ...counts);

  const record =
    about && about.precision !== null
      ? `Right in ${percent(about.precision)} of ${count(about.tested, "held-out call")}.`
      : "Never the best label of a held-out node.";
  const which = hasNew && (
    <SegmentedControl
      size="xs"
      flex="none"
      data={["New", "Held out"]}
      value={labelled ? "Held out" : "New"}
      onChange={(value) => setLabelled(value === "Held out")}
    />
  );
  const side = (
    <>
      {call && <NodeCall run={run} call={call} />}
      <Accuracy run={run} />
      <Section
        title={`Calls of ${label}`}
        hint={`Known for ${count(about?.known ?? 0, "node")}. ${record}`}
        aside={which}
      >
        <Table fz="xs" verticalSpacing={2} horizontalSpacing={4} tabularNums>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.node}>
                <Table.Td>
                  <NodeLink run={run} node={row.node} />
                </Table.Td>
                <Table.Td c="dimmed">{remark(row)}</Table.Td>
                <ShareCells share={row.probability ?? 0} />
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Group justify="space-between">
          <Hint>{count(total, "call")}</Hint>
          <Pager
            total={total}
            size={PAGE}
            offset={offset}
            onChange={(offset) => setPlace({ list, offset })}
          />
        </Group>
      </Section>
      <Calibration run={run} />
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Flex flex={1} gap="sm" miw={0}>
        <RankedList
          run={run}
          items={labels.map(({ label: node }, at) => {
            const value = counts[at] ?? 0;
            return { node, value, share: value / most };
          })}
          chosen={label}
          onChoose={(name) => select({ case: name, node: null })}
        >
          {heading}
          <Text size="xs" c="dimmed">
            Calls among the {labelled ? "held-out" : "unlabelled"} nodes.
          </Text>
        </RankedList>
        <CallPicture
          run={run}
          calls={call ? chosen : rows}
          title={
            call?.label
              ? `Why ${call.node} is called ${call.label}`
              : (call?.node ?? `The listed calls of ${label}, and the nodes behind them`)
          }
        />
      </Flex>
    </Workspace>
  );
}

function remark({ basis, correct, agreeing, voters }: Call): string {
  if (correct !== null) return correct ? "right" : "not a known label";
  if (basis === "base rates") return "base rate only";
  return voters ? `${agreeing} of ${count(voters, "neighbour")}` : "from further away";
}
