import { Table } from "@mantine/core";
import { isGuest } from "../api/guest";
import type { Run } from "../api/runs";
import { Repeating } from "../history/Repeating";
import { Sources } from "../history/Sources";
import { settingsOf } from "../history/settings";
import { Hint, Section, Sentences } from "../ui/Section";
import { Findings } from "./Findings";
import { useOrigin } from "./useOrigin";
import { Workspace } from "./Workspace";

export function SummaryView({ run }: { run: Run }) {
  const { analysis } = useOrigin(run);
  const side = (
    <>
      {!isGuest() && <Sources run={run} />}
      <Section title="Settings">
        <Table verticalSpacing={3}>
          <Table.Tbody>
            {settingsOf(run, analysis).map(({ label, text }) => (
              <Table.Tr key={label}>
                <Table.Th fw={400} scope="row">
                  {label}
                </Table.Th>
                <Table.Td>{text}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Hint>{analysis?.citation}</Hint>
      </Section>
    </>
  );
  return (
    <Workspace side={side}>
      <Findings run={run} />
      <Section title="What was done to the data">
        <Sentences items={run.steps.length ? run.steps : ["They were used as they are."]} />
      </Section>
      {!isGuest() && <Repeating run={run} />}
    </Workspace>
  );
}
