import { Button, Divider, Paper, Stack, Text } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { useState } from "react";
import { MAIN_ANALYSIS, NETWORK_ANALYSIS, useAnalysis } from "../api/catalogue";
import { FileFields, type Files, uploadedIds } from "../forms/files";
import { useStartRun } from "../run/useStartRun";
import { ProblemAlert } from "../ui/ProblemAlert";

const EXTRAS = ["regulators", "inputs", "totals"];

interface Props {
  dataset: string;
  /** Why nothing can be run yet, if so. */
  obstacle: string | undefined;
}

/** The one button. Regulators are variables, not modules, so a list of them runs `network`. */
export function MainJob({ dataset, obstacle }: Props) {
  const [files, setFiles] = useState<Files>({});
  const analysis = useAnalysis(files.regulators ? NETWORK_ANALYSIS : MAIN_ANALYSIS);
  const { inputs } = useAnalysis(NETWORK_ANALYSIS);
  const extras = EXTRAS.flatMap((extra) => inputs.filter(({ name }) => name === extra));
  const start = useStartRun(async () => ({
    analysis: analysis.name,
    inputs: { data: dataset, ...(await uploadedIds(files)) },
  }));
  return (
    <Paper component="section" aria-label="Main job" p="md">
      <Stack gap="xs">
        <Button
          size="lg"
          rightSection={<IconArrowRight size={20} />}
          disabled={Boolean(obstacle)}
          loading={start.isPending}
          onClick={() => start.mutate()}
        >
          {analysis.title}
        </Button>
        {obstacle && (
          <Text size="sm" fw={600} role="status">
            {obstacle}
          </Text>
        )}
        <Text size="sm">{analysis.summary}</Text>
        <ProblemAlert title="This cannot be run" problem={start.error} />
        <Divider label="Optional: add what you know" labelPosition="left" />
        <FileFields dataset={dataset} inputs={extras} onChange={setFiles} />
      </Stack>
    </Paper>
  );
}
