import { Alert, Button } from "@mantine/core";
import { IconClockQuestion, IconPencil } from "@tabler/icons-react";
import { useCallback, useState } from "react";
import type { Dataset } from "../api/uploads";
import { designFigure, MOST_NAMED } from "../figures/design";
import { Plot } from "../figures/Plot";
import { count, listed } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { SheetEditor } from "./SheetEditor";
import type { Draft } from "./useDraft";

/** Series by time, and the sample sheet that sets them. */
export function Design({ dataset, draft }: { dataset: Dataset; draft: Draft }) {
  const { series, time_unit, times } = dataset;
  const draw = useCallback(
    (palette: Palette) => designFigure(series, time_unit, palette),
    [series, time_unit],
  );
  const [wanted, setWanted] = useState(false);
  const needed =
    !times || draft.correction.isError || (draft.isEdited && !draft.correction.isPending);
  const most = series.flatMap((one) => one.replicates).reduce((a, b) => Math.max(a, b), 0);
  const hint = `A row is a series: one subject or condition followed over time.${most > 1 ? ` Each dot holds up to ${most} replicates.` : ""}`;
  const leftOut = dataset.sheet.filter((row) => !row.include).map((row) => row.sample);
  const toggle = (
    <Button
      size="compact-xs"
      variant="subtle"
      leftSection={<IconPencil size={14} />}
      onClick={() => setWanted(!wanted)}
    >
      {wanted ? "Close" : "Edit"} the sample sheet
    </Button>
  );
  return (
    <Section title="When samples were taken" hint={times && hint} aside={!needed && toggle}>
      {times ? (
        <Plot
          draw={draw}
          label="Series by time"
          height={series.length > MOST_NAMED ? 220 : 62 + 16 * series.length}
        />
      ) : (
        <Alert color="yellow" icon={<IconClockQuestion />} py="xs">
          The file does not say. Type or paste each sample's time below, or upload a sample sheet.
        </Alert>
      )}
      {leftOut.length > 0 && (
        <Hint>
          {count(leftOut.length, "sample is", "samples are")} left out: {listed(leftOut)}.
        </Hint>
      )}
      {(needed || wanted) && <SheetEditor dataset={dataset} draft={draft} />}
    </Section>
  );
}
