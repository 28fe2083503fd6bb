import { Anchor, ColorSwatch, Group, Table } from "@mantine/core";
import { useState } from "react";
import type { Run } from "../api/runs";
import { usePicking } from "../network/drawing/usePicking";
import { pairOf } from "../network/graph";
import { verb } from "../network/wording";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { count, shortened } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { type Change, KINDS } from "./changes";
import { beforeAndAfter } from "./look";

const PAGE = 7;

/** The changes in the order given. While a node is selected, only its own. */
export function ChangeList({ run, changes }: { run: Run; changes: Change[] }) {
  const [{ node, source }] = useSelection();
  const { pickEdge } = usePicking();
  const palette = usePalette();
  const aliases = useNodeAliases(run);
  const named = (name: string) => shortened(withAlias(name, aliases), 40);
  const [wanted, setOffset] = useState(0);
  const own = changes.filter(
    ({ edge }) => node === null || [edge.source, edge.target].includes(node),
  );
  const listed = own.filter(({ kind }) => kind !== "same");
  const offset = wanted < listed.length ? wanted : 0;
  const doubtful = listed.filter((change) => change.mayBeNoise).length;
  const noise = doubtful
    ? `, of which ${doubtful === listed.length ? "all" : doubtful} may be noise`
    : "";
  return (
    <Section
      title={node === null ? "What changed" : `What changed at ${named(node)}`}
      hint={`${count(listed.length, "change")} among ${count(own.length, "edge")}${noise}.`}
    >
      {listed.length > 0 && (
        <Table fz="xs" verticalSpacing={3} horizontalSpacing={6} tabularNums>
          <Table.Thead style={{ whiteSpace: "nowrap" }}>
            <Table.Tr>
              <Table.Th w="100%">Edge</Table.Th>
              <Table.Th>Change</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody style={{ overflowWrap: "anywhere" }}>
            {listed.slice(offset, offset + PAGE).map((change) => {
              const { edge, kind, inhibits, mayBeNoise } = change;
              const chosen = edge.source === source && edge.target === node;
              return (
                <Table.Tr key={pairOf(edge)}>
                  <Table.Td>
                    <Anchor
                      component="button"
                      inherit
                      ta="left"
                      fw={chosen ? 700 : undefined}
                      onClick={() => pickEdge(edge)}
                    >
                      {named(edge.source)} {verb(inhibits)} {named(edge.target)}
                    </Anchor>
                    <Hint>{beforeAndAfter(change)}</Hint>
                  </Table.Td>
                  <Table.Td style={{ whiteSpace: "nowrap" }}>
                    <Group gap={6} wrap="nowrap">
                      <ColorSwatch
                        color={KINDS[kind].colour(palette)}
                        size={10}
                        withShadow={false}
                      />
                      {KINDS[kind].label}
                    </Group>
                    {mayBeNoise && <Hint>may be noise</Hint>}
                  </Table.Td>
                </Table.Tr>
              );
            })}
          </Table.Tbody>
        </Table>
      )}
      <Pager total={listed.length} size={PAGE} offset={offset} onChange={setOffset} />
    </Section>
  );
}
