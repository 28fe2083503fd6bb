import { Alert, Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useCallback } from "react";
import type { Dataset } from "../api/uploads";
import { Plot } from "../figures/Plot";
import { pcaFigure } from "../figures/pca";
import { count, listed } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { changed } from "./sheet";
import type { Draft } from "./useDraft";

const TITLE = "How alike the samples are";

/** The PCA is further down, where a user in a hurry would not look. */
export function SuspectsNotice({ dataset: { pca } }: { dataset: Dataset }) {
  if (!pca?.suspects.length) return null;
  const show = () =>
    document.querySelector(`[aria-label="${TITLE}"]`)?.scrollIntoView({ block: "center" });
  return (
    <Alert color="yellow" role="note" icon={<IconAlertTriangle />} py="xs">
      {count(pca.suspects.length, "sample")} may have failed or been swapped:{" "}
      {listed(
        pca.suspects.map(({ sample }) => sample),
        3,
      )}
      .{" "}
      <Anchor component="button" inherit onClick={show}>
        Take a look
      </Anchor>
    </Alert>
  );
}

/** The sample PCA, and the samples that look failed or swapped. */
export function Likeness({ dataset, draft }: { dataset: Dataset; draft: Draft }) {
  const { pca, sheet, time_unit, times } = dataset;
  const draw = useCallback(
    (palette: Palette) => pcaFigure(pca as NonNullable<typeof pca>, sheet, time_unit, palette),
    [pca, sheet, time_unit],
  );
  if (!pca) return null;

  function leaveOut(name: string) {
    const sheet = changed(draft.sheet, ({ sample }) => (sample === name ? { include: false } : {}));
    draft.apply(sheet);
  }

  return (
    <Section
      title={TITLE}
      hint={`Principal components.${times ? " Replicates and neighbouring times should lie close." : ""} Point at a sample for its name.`}
    >
      <Plot draw={draw} label="Sample PCA" height={280} />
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
