import { useLocalStorage } from "@mantine/hooks";
import { useMemo } from "react";
import type { Dataset } from "../api/uploads";
import { useCorrection } from "../dataset/useCorrection";
import { asText, type Sheet, sheetOf } from "./sheet";

const EDITED = "edited sample sheet.tsv";

/** The sample sheet with the user's edits, which the browser keeps until the server has them. */
export function useDraft(dataset: Dataset) {
  const stored = useMemo(() => sheetOf(dataset), [dataset]);
  const [edited, setEdited, forget] = useLocalStorage<Sheet | null>({
    key: `tidenet-sheet-${dataset.id}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const correction = useCorrection(dataset.id, forget);
  // Read another way, the file may have other samples.
  const names = useMemo(() => new Set(stored.rows.map((row) => row.sample)), [stored]);
  const fits =
    edited?.rows.length === stored.rows.length && edited.rows.every((r) => names.has(r.sample));
  const sheet = fits ? edited : stored;

  /** A new sheet says all that these two options said of the old one. Null removes the sheet. */
  function replace(file: File | null) {
    const reading = { ...dataset.reading, repeats: "auto", times: null } as const;
    correction.mutate({ reading: file ? reading : dataset.reading, companion: "samples", file });
  }

  return {
    sheet,
    isEdited: fits,
    correction,
    edit: setEdited,
    replace,
    apply(next = sheet) {
      setEdited(next);
      replace(new File([asText(next)], EDITED));
    },
    discard() {
      forget();
      correction.reset();
    },
  };
}

export type Draft = ReturnType<typeof useDraft>;
