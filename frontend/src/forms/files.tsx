import { FileInput } from "@mantine/core";
import { IconPaperclip } from "@tabler/icons-react";
import type { Schemas } from "../api/client";
import { type Kind, upload } from "../api/uploads";
import { heading } from "../ui/format";

type Input = Schemas["AnalysisInput"];

/** The chosen files, by the name of their input. */
export type Files = Record<string, File | null>;

const LABELS: Record<string, string> = {
  regulators: "Regulator list",
  inputs: "Treatments (inputs)",
  totals: "Total biomass",
  prior: "Prior network",
  structure: "Fixed structure",
  within: "Within these variables",
};

const FORMATS: Record<Kind, string> = {
  dataset: "A CSV or TSV file",
  network: "A file with columns source, target",
  set: "A file with one name per line",
  schedule: "A file with columns name, start, end",
  total: "A file with columns sample, total",
};

interface Props {
  inputs: Input[];
  files: Files;
  onChange: (files: Files) => void;
}

export function FileFields({ inputs, files, onChange }: Props) {
  return inputs.map(({ name, kind, description, required }) => (
    <FileInput
      key={name}
      size="xs"
      label={LABELS[name] ?? heading(name)}
      description={description}
      placeholder={FORMATS[kind as Kind]}
      leftSection={<IconPaperclip size={14} />}
      leftSectionPointerEvents="none"
      required={required}
      clearable
      clearButtonProps={{ "aria-label": "Remove the file" }}
      value={files[name] ?? null}
      onChange={(file) => onChange({ ...files, [name]: file })}
    />
  ));
}

/** Uploads the chosen files, and gives their ids by the name of their input. */
export async function uploadFiles(inputs: Input[], files: Files): Promise<Record<string, string>> {
  const ids: Record<string, string> = {};
  for (const { name, kind } of inputs) {
    const file = files[name];
    if (file) ids[name] = await upload(kind as Kind, { file });
  }
  return ids;
}
