import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { useMemo } from "react";
import type { Dataset } from "../api/uploads";
import { Plot } from "../figures/Plot";
import { pcaFigure } from "../figures/pca";
import { usePalette } from "../ui/palette";
import { Section } from "../ui/Section";
import { changed } from "./sheet";
import type { Draft } from "./useDraft";

/** The sample PCA, and the samples that look failed or swapped. */
export function Likeness({ dataset, draft }: { dataset: Dataset; draft: Draft }) {
  const palette = usePalette();
  const { pca, sheet, time_unit, times } = dataset;
  const figure = useMemo(
    () => pca && pcaFigure(pca, sheet, time_unit, palette),
    [pca, sheet, time_unit, palette],
  );
  if (!pca || !figure) return null;

  function leaveOut(name: string) {
    const sheet = changed(draft.sheet, ({ sample }) => (sample === name ? { include: false } : {}));
    draft.apply(sheet);
  }

  return (
    <Section
      title="How alike the samples are"
      hint={`Principal components.${times ? " Replicates and neighbouring times should lie close." : ""} Point at a sample for its name.`}
    >
      <Plot figure={figure} label="Sample PCA" height={280} />
      {pca.suspects.length > 0 && (
        <Alert color="yellow" p="xs" aria-label="Samples to check">
          <Stack gap={6} mah={150} style={{ overflowY: "auto" }}>
            {pca.suspects.map(({ sample, reason }) => (
              <Group key={sample} gap="xs" justify="space-between" wrap="nowrap">
                <Text size="xs">
                  <b>{sample}</b>: {reason}
                </Text>
                <Button
                  size="compact-xs"
                  variant="default"
                  flex="none"
                  aria-label={`Leave out ${sample}`}
                  disabled={draft.correction.isPending}
                  onClick={() => leaveOut(sample)}
                >
                  Leave out
                </Button>
              </Group>
            ))}
          </Stack>
        </Alert>
      )}
    </Section>
  );
}
