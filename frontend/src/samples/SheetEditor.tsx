import { Button, FileButton, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { IconArrowBarToDown, IconDownload, IconRepeat, IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { type Dataset, downloadDesign } from "../api/uploads";
import { Refused } from "../forms/Refused";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint } from "../ui/Section";
import { pasted } from "./paste";
import { SheetGrid } from "./SheetGrid";
import { type Cell, changed, filledDown, type Sheet } from "./sheet";
import type { Draft } from "./useDraft";

const UNITS = ["", "s", "min", "h", "d"];
const SMALL = { size: "xs", variant: "default" } as const;

export function SheetEditor({ dataset, draft }: { dataset: Dataset; draft: Draft }) {
  const { sheet, correction } = draft;
  const [cell, setCell] = useState<Cell | null>(null);
  const [step, setStep] = useState<{ before: Sheet; after: Sheet; report: string } | null>(null);
  const facts = useMemo(() => new Map(dataset.sheet.map((row) => [row.sample, row])), [dataset]);
  const download = useMutation({ mutationFn: () => downloadDesign(dataset.id) });
  const fillable = cell && cell.column !== "sample" && cell.row < sheet.rows.length;

  function editMany(after: Sheet, report: string) {
    setStep({ before: sheet, after, report });
    draft.edit(after);
  }

  function fill(first?: number) {
    if (cell) editMany(filledDown(sheet, cell, first), `Filled the ${cell.column} column.`);
  }

  function paste(at: Cell, text: string) {
    const result = pasted(sheet, at, text);
    if (result) editMany(result.sheet, result.report);
    else draft.replace(new File([text], "pasted sample sheet.tsv"));
  }

  return (
    <Stack gap="xs" inert={correction.isPending}>
      <Group gap="xs">
        <NativeSelect
          size="xs"
          aria-label="Unit of time"
          data={[...new Set([...UNITS, sheet.unit])].map((value) => ({
            value,
            label: value ? `Time in ${value}` : "No time unit",
          }))}
          value={sheet.unit}
          onChange={({ target }) => draft.edit({ ...sheet, unit: target.value })}
        />
        <Button
          {...SMALL}
          title="Copy the chosen cell into all cells below it"
          leftSection={<IconArrowBarToDown size={14} />}
          disabled={!fillable}
          onClick={() => fill()}
        >
          Fill down
        </Button>
        <Button
          {...SMALL}
          title="Repeat the cells from the top to the chosen one, down the rest of the column"
          leftSection={<IconRepeat size={14} />}
          disabled={!fillable}
          onClick={() => fill(0)}
        >
          Repeat down
        </Button>
        <FileButton key={correction.submittedAt} onChange={(file) => file && draft.replace(file)}>
          {(opens) => (
            <Button {...SMALL} {...opens} ml="auto" leftSection={<IconUpload size={14} />}>
              Upload a sheet
            </Button>
          )}
        </FileButton>
        <Button
          {...SMALL}
          title="The sheet as it was last applied"
          leftSection={<IconDownload size={14} />}
          onClick={() => download.mutate()}
        >
          Download
        </Button>
      </Group>
      <Refused title="This sheet cannot be used" attempt={correction} />
      <ProblemAlert title="It was not downloaded" problem={download.error} />
      <SheetGrid
        rows={sheet.rows}
        facts={facts}
        onFocus={setCell}
        onPaste={paste}
        onChange={(change, from, to = from) =>
          draft.edit(changed(sheet, (_, row) => (from <= row && row <= to ? change : {})))
        }
      />
      {/* In view even where the end of the sheet is not. */}
      <Group
        gap="xs"
        pos={draft.isEdited ? "sticky" : undefined}
        bottom={-12}
        py={6}
        my={-6}
        bg="var(--mantine-color-body)"
        style={{ zIndex: 2 }}
      >
        <Button
          size="xs"
          disabled={!draft.isEdited && !correction.isPending}
          loading={correction.isPending}
          onClick={() => draft.apply()}
        >
          Apply
        </Button>
        {draft.isEdited && (
          <Button {...SMALL} onClick={draft.discard}>
            Discard edits
          </Button>
        )}
        {step?.after === sheet && (
          <>
            <Text size="xs" role="status">
              {step.report}
            </Text>
            <Button size="compact-xs" variant="subtle" onClick={() => draft.edit(step.before)}>
              Undo
            </Button>
          </>
        )}
        {dataset.samples_name && !draft.isEdited && (
          <Group gap={4} ml="auto">
            <Hint>From {dataset.samples_name}</Hint>
            <Button size="compact-xs" variant="subtle" onClick={() => draft.replace(null)}>
              Reset to what the data file says
            </Button>
          </Group>
        )}
      </Group>
      <Hint>
        Type, or paste from a spreadsheet: a column, a block, or a whole sheet with its header. A
        series is one subject or culture followed over time, and samples that share a series and a
        time are replicates. Only the time is needed. Shift-click to include or leave out a stretch
        of samples.
      </Hint>
    </Stack>
  );
}
