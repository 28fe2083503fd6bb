import { Button, Code, CopyButton, Group, Text } from "@mantine/core";
import { IconCheck, IconCopy, IconDownload } from "@tabler/icons-react";
import { useMutation, useSuspenseQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { downloadInput, provenanceQuery, type Run } from "../api/runs";
import { listed } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint, Section } from "../ui/Section";

/** The command and the Python call that give the same tables, and the files that they need. */
export function Repeating({ run }: { run: Run }) {
  const { repetition, kept } = useSuspenseQuery(provenanceQuery(run)).data;
  const { command, python, files, folders } = repetition;
  const download = useMutation({
    mutationFn: (number: number) => downloadInput(run.id, number, files[number]?.name ?? ""),
  });
  const change = (
    <Button component={Link} to={`/runs/${run.id}/repeat`} size="xs" variant="light">
      Repeat with changes
    </Button>
  );
  return (
    <Section title="Repeat it" aside={change}>
      <Hint>
        For the same tables without this page, save these files in one folder and run either text
        there.
      </Hint>
      <Group gap="xs">
        {files.map(({ name, sha256 }, number) => (
          <Button
            key={name}
            size="compact-xs"
            variant="default"
            leftSection={<IconDownload size={14} />}
            disabled={!kept.includes(sha256)}
            onClick={() => download.mutate(number)}
          >
            {kept.includes(sha256) ? name : `${name} (deleted)`}
          </Button>
        ))}
      </Group>
      {folders.length > 0 && <Hint>Also needed are the results of {listed(folders)}.</Hint>}
      <ProblemAlert title="It was not downloaded" problem={download.error} />
      <Snippet title="Command" text={command} />
      <Snippet title="Python" text={python} />
    </Section>
  );
}

function Snippet({ title, text }: { title: string; text: string }) {
  return (
    <div>
      <Group justify="space-between">
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <CopyButton value={text}>
          {({ copied, copy }) => (
            <Button
              size="compact-xs"
              variant="subtle"
              aria-label={`${copied ? "Copied" : "Copy"}: ${title}`}
              leftSection={copied ? <IconCheck size={14} /> : <IconCopy size={14} />}
              onClick={copy}
            >
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      </Group>
      <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
        {text}
      </Code>
    </div>
  );
}
