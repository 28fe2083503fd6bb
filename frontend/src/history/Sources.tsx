import { Anchor, Stack, Text } from "@mantine/core";
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { useAnalyses } from "../api/catalogue";
import { provenanceQuery, type Run, runQuery, type UsedInput } from "../api/runs";
import { useOrigin } from "../run/useOrigin";
import { moment, rounded } from "../ui/format";
import { Hint, Section } from "../ui/Section";
import { filesOf, overridesOf } from "./settings";
import { fullTitle } from "./titles";

export function Sources({ run }: { run: Run }) {
  const { inputs, version } = useSuspenseQuery(provenanceQuery(run)).data;
  const { analysis } = useOrigin(run);
  const seconds = (Date.parse(run.finished_at ?? "") - Date.parse(run.started_at ?? "")) / 1000;
  const when = `${moment(run.created_at)} · ${rounded(seconds, 2)} s`;
  return (
    <Section
      title="Where it came from"
      hint={`${when} · Tidenet ${version} · seed\u00a0${run.parameters.seed}`}
    >
      {analysis?.inputs.map(({ name, label }) => {
        const input = inputs[name];
        return input && <Source key={name} label={label} input={input} />;
      })}
    </Section>
  );
}

function Source({ label, input }: { label: string; input: UsedInput }) {
  const reading = `${overridesOf(input).join(", ") || "Read automatically"}.`;
  return (
    <Stack gap={2} style={{ overflowWrap: "anywhere" }}>
      {filesOf(input).map((file) => (
        <div key={file.label}>
          <Text size="sm">
            <b>{file.label || label}:</b> {file.label ? file.name : <Name input={input} />}
          </Text>
          {!input.is_run && (
            <Text fz={10} c="dimmed" ff="monospace">
              SHA-256 {file.sha256}
            </Text>
          )}
        </div>
      ))}
      {!input.is_run && (
        <Hint>
          {reading} {input.has_changed && "The reading has been changed since this run."}
        </Hint>
      )}
    </Stack>
  );
}

function Name({ input: { id, kind, file, is_run, exists } }: { input: UsedInput }) {
  const analyses = useAnalyses();
  const { data: earlier } = useQuery({ ...runQuery(id), enabled: is_run && exists });
  if (!exists) return `${file.name} (deleted)`;
  if (!is_run && kind !== "dataset" && kind !== "network") return file.name;
  return (
    <Anchor component={Link} to={`/${is_run ? "run" : kind}s/${id}`} inherit underline="always">
      {earlier ? fullTitle(earlier, analyses) : file.name}
    </Anchor>
  );
}
