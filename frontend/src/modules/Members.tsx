import { Anchor, Button, Group, Table } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";
import { useMemo, useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { useSelection } from "../run/selection";
import { useAliases } from "../run/variables";
import { Alias } from "../ui/Alias";
import { Pager } from "../ui/Pager";

const PAGE = 8;

/** A module's variables, most probable first. Module 0 holds those set aside. */
export function Members({ run, module }: { run: Run; module: number }) {
  const [selection, select] = useSelection();
  const [turned, setTurned] = useState<{ offset: number; from: string | null }>();
  const aliases = useAliases(run);
  const clipboard = useClipboard();
  const { rows } = useRows(run.id, "modules", { where: [["module", "eq", module]] });
  const members = useMemo(
    () => rows.toSorted((a, b) => (b.probability ?? 0) - (a.probability ?? 0)),
    [rows],
  );
  // It opens on the page of the selected member.
  const place = members.findIndex((row) => row.variable === selection.variable);
  const offset = turned?.from === selection.variable ? turned.offset : place - (place % PAGE);
  const setOffset = (to: number) => setTurned({ offset: to, from: selection.variable });
  return (
    <>
      <Table fz="xs" verticalSpacing={3}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Variable</Table.Th>
            <Table.Th ta="right">{module ? "Probability" : "Reason"}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {members.slice(offset, offset + PAGE).map(({ variable, probability, reason }) => (
            <Table.Tr key={variable}>
              <Table.Td fw={variable === selection.variable ? 700 : 400}>
                <Anchor component="button" inherit ta="left" onClick={() => select({ variable })}>
                  {variable}
                </Anchor>
                <Alias>{aliases.get(variable)}</Alias>
              </Table.Td>
              <Table.Td ta="right">{reason ?? probability?.toFixed(2)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Group justify="space-between" gap="xs">
        <Pager total={members.length} size={PAGE} offset={offset} onChange={setOffset} />
        <Button
          size="compact-xs"
          variant="default"
          onClick={() => clipboard.copy(members.map((row) => row.variable).join("\n"))}
        >
          {clipboard.error ? "Copying is not allowed" : clipboard.copied ? "Copied" : "Copy names"}
        </Button>
      </Group>
    </>
  );
}
