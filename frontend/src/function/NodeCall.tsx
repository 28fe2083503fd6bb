import { CloseButton, Table, Text } from "@mantine/core";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { NodeLink } from "../run/NodeLink";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { count } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { ShareCells } from "./parts";
import type { Call, Witness } from "./rows";

const MOST_LABELS = 6;
const LINKS = {
  given: "linked",
  regulatory: "similar regulators",
  coexpression: "co-expressed",
};

/** One node's likeliest labels, and the neighbours behind the best. */
export function NodeCall({ run, call }: { run: Run; call: Call }) {
  const [, select] = useSelection();
  const where = [["node", "eq", call.node]] as const;
  const table = call.labelled ? "held_out_labels" : "predictions";
  const chances = useRows(run.id, table, { where, limit: MOST_LABELS }).rows;
  const witnesses = useRows(run.id, "evidence", { where }).rows;
  const test = call.label === null ? "It was not tested." : "Predicted with that hidden:";
  return (
    <Section
      title={withAlias(call.node, useNodeAliases(run))}
      hint={call.labelled ? `Known as ${call.known}. ${test}` : "No label is known. Predicted:"}
      aside={<CloseButton aria-label="Close" onClick={() => select({ node: null })} />}
    >
      <Table fz="xs" verticalSpacing={2} withRowBorders={false} tabularNums>
        <Table.Tbody>
          {chances.map(({ label, probability }, at) => (
            <Table.Tr key={label} fw={at ? 400 : 700}>
              <Table.Td style={{ overflowWrap: "anywhere" }}>{label}</Table.Td>
              <ShareCells share={probability} muted={at > 0} />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {call.label !== null && <Text size="sm">{grounds(call, witnesses.length)}</Text>}
      {witnesses.length > 0 && (
        <Table fz="xs" verticalSpacing={2} aria-label="Neighbours behind the call">
          <Table.Tbody>
            {witnesses.map((witness) => (
              <Table.Tr key={`${witness.link} ${witness.neighbor}`}>
                <Table.Td>
                  <NodeLink run={run} node={witness.neighbor} />
                </Table.Td>
                <Table.Td>
                  <Hint>{relation(witness)}</Hint>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Section>
  );
}

function grounds({ basis, label, voters, agreeing }: Call, witnesses: number): string {
  if (basis === "base rates") {
    return "No known label is within reach. These are the base rates: how common each label is.";
  }
  const vote = voters
    ? `${label} is carried by ${agreeing} of its ${count(voters, "labelled neighbour")}.`
    : "It has no labelled neighbour.";
  return witnesses
    ? `${vote} The closest nodes with this label:`
    : `${vote} The call rests on nodes further away, or on which labels go together.`;
}

function relation({ link, via }: Witness): string {
  return via === null ? LINKS[link] : `shares neighbours, such as ${via}`;
}
