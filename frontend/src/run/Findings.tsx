import { Alert, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { Run } from "../api/runs";
import { Section, Sentences } from "../ui/Section";

export function Findings({ run }: { run: Run }) {
  return (
    <>
      {run.warnings.length > 0 && (
        <Alert color="yellow" title="Read with care" icon={<IconAlertTriangle />} flex="none">
          {run.warnings.map((warning) => (
            <Text key={warning} size="sm" mb={4}>
              {warning}
            </Text>
          ))}
        </Alert>
      )}
      {run.findings.length > 0 && (
        <Section title="What was found">
          <Sentences items={run.findings} />
        </Section>
      )}
    </>
  );
}
