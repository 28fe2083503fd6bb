import { Alert, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { Run } from "../api/runs";
import { Section, Sentences } from "../ui/Section";

export function Findings({ run }: { run: Run }) {
  return (
    <>
      <Warnings run={run} whole />
      <Found run={run} />
    </>
  );
}

/** Every warning. Unless `whole`, each shows its first sentence, which opens to the rest. */
export function Warnings({ run, whole }: { run: Run; whole?: boolean }) {
  if (!run.warnings.length) return null;
  return (
    <Alert
      color="yellow"
      aria-label="Read with care"
      icon={<IconAlertTriangle />}
      flex="none"
      p="xs"
    >
      {run.warnings.map((warning) => {
        const [first, ...rest] = whole ? [warning] : warning.split(/(?<=\w\w\.) (?=[A-Z])/);
        return rest.length ? (
          <Text key={warning} component="details" size="xs" py={2}>
            <summary style={{ cursor: "pointer", display: "block" }}>
              {first}{" "}
              <Text span inherit td="underline">
                More
              </Text>
            </summary>
            {rest.join(" ")}
          </Text>
        ) : (
          <Text key={warning} size="xs" py={2}>
            {warning}
          </Text>
        );
      })}
    </Alert>
  );
}

export function Found({ run }: { run: Run }) {
  if (!run.findings.length) return null;
  return (
    <Section title="What was found">
      <Sentences items={run.findings} />
    </Section>
  );
}
