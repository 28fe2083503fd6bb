import { Flex, Table, Text } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { RankedList } from "../network/RankedList";
import { Findings } from "../run/Findings";
import { NodeLink } from "../run/NodeLink";
import { useSelection } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { count } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { NodeCall } from "./NodeCall";
import { LinkPicture, linksBetween } from "./parts";
import type { Call, FunctionRows } from "./rows";

const PAGE = 12;
const MOST_DRAWN = 50;
const MOST_LISTED = 500;

interface Props {
  run: Run;
  call: Call | undefined;
  heading: ReactNode;
}

export function ClusterView({ run, call, heading }: Props) {
  const [selection, select] = useSelection();
  const palette = usePalette();
  const listed = useRows(run.id, "cluster_labels", { limit: MOST_LISTED }).rows;
  const [own] = useRows(run.id, "clusters", { where: [["node", "eq", call?.node ?? ""]] }).rows;
  const cluster = own?.cluster || Number.parseInt(selection.case ?? "", 10) || 1;
  const where = [["cluster", "eq", cluster]] as const;
  const [about] = useRows(run.id, "cluster_labels", { where }).rows;
  const members = useRows(run.id, "clusters", { where }).rows;
  const links = useRows(run.id, "cluster_links", { where }).rows;
  const core = members.slice(0, MOST_DRAWN);
  const outsider = own?.cluster && !core.some(({ node }) => node === own.node) ? own.node : null;
  const { nodes, edges } = useMemo(() => {
    const nodes = members.slice(0, MOST_DRAWN).map(({ node }) => node);
    const drawn = new Set(nodes);
    const among = links.filter(
      ({ source, target }) => source === outsider || (drawn.has(source) && drawn.has(target)),
    );
    return { nodes, edges: linksBetween(among.map(({ source, target }) => [source, target])) };
  }, [members, links, outsider]);
  const cohesion = new Map(members.map((member) => [member.node, member.cohesion]));

  const side = (
    <>
      {call && <NodeCall run={run} call={call} />}
      {own?.cluster === 0 && <Hint>{own.node} is in no cluster.</Hint>}
      {about && <Members key={cluster} run={run} about={about} members={members} />}
      <Findings run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Flex flex={1} gap="sm" miw={0}>
        <RankedList
          run={run}
          items={listed.map(({ cluster, size }) => ({
            node: `Cluster ${cluster}`,
            value: size,
            share: size / (listed[0]?.size ?? 1),
          }))}
          chosen={`Cluster ${cluster}`}
          onChoose={(name) => select({ case: name.replace("Cluster ", ""), node: null })}
        >
          {heading}
          <Hint>Groups of closely linked nodes, by size.</Hint>
        </RankedList>
        <LinkPicture
          run={run}
          caption={`Cluster ${cluster}`}
          nodes={nodes}
          edges={edges}
          paint={(node) => ({ colour: palette.accent, size: (cohesion.get(node) ?? 0) / 2 })}
          colours={{}}
          sizes="Node size: the share of its links that stay in the cluster."
          header={
            <Text size="sm" fw={600}>
              The strongest links in {members.length > MOST_DRAWN && "the core of "}cluster{" "}
              {cluster}
            </Text>
          }
        />
      </Flex>
    </Workspace>
  );
}

interface MembersProps {
  run: Run;
  about: FunctionRows["cluster_labels"];
  members: FunctionRows["clusters"][];
}

function Members({ run, about, members }: MembersProps) {
  const [offset, setOffset] = useState(0);
  const labels =
    about.label === null
      ? "None has a known label."
      : `The commonest label is ${about.label}: ${about.carriers} of ${about.labelled} labelled.`;
  return (
    <Section title={`Cluster ${about.cluster}`} hint={`${count(about.size, "node")}. ${labels}`}>
      <Table fz="xs" verticalSpacing={2}>
        <Table.Tbody>
          {members.slice(offset, offset + PAGE).map(({ node, known, label }) => (
            <Table.Tr key={node}>
              <Table.Td style={{ whiteSpace: "nowrap" }}>
                <NodeLink run={run} node={node} />
              </Table.Td>
              <Table.Td c={known ? undefined : "dimmed"}>{known ?? `called ${label}`}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={members.length} size={PAGE} offset={offset} onChange={setOffset} />
    </Section>
  );
}
