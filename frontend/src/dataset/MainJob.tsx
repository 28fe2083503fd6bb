import { Button, Divider, Paper, Stack, Text } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { MAIN_ANALYSIS, NETWORK_ANALYSIS, useAnalysis } from "../api/catalogue";
import { roughly } from "../forms/duration";
import { FileField } from "../forms/FileField";
import { faultsOf } from "../forms/faults";
import { idsOf, unreadAmong, useDraft } from "../forms/useDraft";
import { useEstimate } from "../forms/useEstimate";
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
  const {
    draft: { files },
    editFiles,
  } = useDraft(`main ${dataset}`);
  const analysis = useAnalysis(files.regulators ? NETWORK_ANALYSIS : MAIN_ANALYSIS);
  const { inputs } = useAnalysis(NETWORK_ANALYSIS);
  const extras = EXTRAS.flatMap((extra) => inputs.filter(({ name }) => name === extra));
  const request = { analysis: analysis.name, inputs: { data: dataset, ...idsOf(files) } };
  const hindrance = obstacle ?? unreadAmong(files);
  const start = useStartRun(() => request);
  const { seconds } = useEstimate(request, !hindrance);
  const faults = faultsOf(start.error, extras, files);
  return (
    <Paper component="section" aria-label="Main job" p="md">
      <Stack gap="xs">
        <Button
          size="lg"
          rightSection={<IconArrowRight size={20} />}
          disabled={Boolean(hindrance)}
          loading={start.isPending}
          onClick={() => start.mutate()}
        >
          <span>
            {analysis.title}
            {seconds !== undefined && !hindrance && (
              <Text component="span" display="block" size="xs">
                Takes {roughly(seconds)}
              </Text>
            )}
          </span>
        </Button>
        {hindrance && (
          <Text size="sm" fw={600} role="status">
            {hindrance}
          </Text>
        )}
        <Text size="sm">{analysis.summary}</Text>
        {!Object.keys(faults).length && (
          <ProblemAlert title="This cannot be run" problem={start.error} />
        )}
        <Divider label="Optional: add what you know" labelPosition="left" />
        {extras.map((input) => (
          <FileField
            key={input.name}
            dataset={dataset}
            input={input}
            files={files}
            fault={faults[input.name]}
            onChange={(change) => {
              start.reset();
              editFiles(change);
            }}
          />
        ))}
      </Stack>
    </Paper>
  );
}
