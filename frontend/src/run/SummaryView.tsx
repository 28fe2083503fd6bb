import { Table } from "@mantine/core";
import type { Run } from "../api/runs";
import { heading, moment, rounded } from "../ui/format";
import { Hint, Section, Sentences } from "../ui/Section";
import { Findings } from "./Findings";
import { useOrigin } from "./useOrigin";
import { Workspace } from "./Workspace";

export function SummaryView({ run }: { run: Run }) {
  const { analysis } = useOrigin(run);
  const seconds = (Date.parse(run.finished_at ?? "") - Date.parse(run.started_at ?? "")) / 1000;
  const side = (
    <Section
      title="Settings"
      hint={`Run on ${moment(run.created_at)} in ${rounded(seconds, 2)} s.`}
    >
      <Table>
        <Table.Tbody>
          {Object.entries(run.parameters)
            .filter(([, value]) => value !== null)
            .map(([name, value]) => (
              <Table.Tr key={name}>
                <Table.Th fw={400} scope="row">
                  {heading(name)}
                </Table.Th>
                <Table.Td>{String(value)}</Table.Td>
              </Table.Tr>
            ))}
        </Table.Tbody>
      </Table>
      <Hint>{analysis?.citation}</Hint>
    </Section>
  );
  return (
    <Workspace side={side}>
      <Findings run={run} />
      <Section title="What was done to the data">
        <Sentences items={run.steps.length ? run.steps : ["They were used as they are."]} />
      </Section>
    </Workspace>
  );
}
