import { FileInput } from "@mantine/core";
import { IconPaperclip } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { Schemas } from "../api/client";
import { type Incoming, type Kind, upload } from "../api/uploads";
import { heading } from "../ui/format";
import { Refused } from "./Refused";

type Input = Schemas["AnalysisInput"];

/** The uploads of the chosen files, by the name of their input. */
export type Files = Record<string, Promise<{ id: string }> | null>;

const LABELS: Record<string, string> = {
  regulators: "Regulator list",
  inputs: "Treatments (inputs)",
  totals: "Total biomass",
  prior: "Prior network",
  structure: "Fixed structure",
  within: "Within these variables",
};

const FORMATS: Record<Kind, string> = {
  dataset: "A table",
  network: "An edge list, SIF, GraphML or STRING file",
  set: "A file with one name per line, or GMT",
  schedule: "A file with columns name, start, end",
  total: "A file with columns sample, total",
};

interface Props {
  inputs: Input[];
  onChange: (change: (files: Files) => Files) => void;
}

export function FileFields({ inputs, onChange }: Props) {
  return inputs.map((input) => (
    <FileField
      key={input.name}
      input={input}
      onChange={(id) => onChange((files) => ({ ...files, [input.name]: id }))}
    />
  ));
}

/** A file is read as soon as it is chosen, so that its faults and questions show beside it. */
function FileField({ input, onChange }: { input: Input; onChange: (id: Files[string]) => void }) {
  const { name, kind, description, required } = input;
  const send = useMutation({
    mutationFn(incoming: Incoming) {
      const uploaded = upload(kind as Kind, incoming);
      onChange(uploaded);
      return uploaded;
    },
  });

  function choose(file: File | null) {
    if (file) return send.mutate({ file, reading: {} });
    send.reset();
    onChange(null);
  }

  return (
    <>
      <FileInput
        size="xs"
        label={LABELS[name] ?? heading(name)}
        description={description}
        placeholder={FORMATS[kind as Kind]}
        leftSection={<IconPaperclip size={14} />}
        leftSectionPointerEvents="none"
        required={required}
        clearable
        clearButtonProps={{ "aria-label": "Remove the file" }}
        value={send.variables?.file ?? null}
        onChange={choose}
      />
      <Refused title="This file could not be read" attempt={send} />
    </>
  );
}

/** The ids of the chosen files by the name of their input, once all are uploaded. */
export async function uploadedIds(files: Files): Promise<Record<string, string>> {
  const ids: Record<string, string> = {};
  for (const [name, uploaded] of Object.entries(files)) {
    if (uploaded) ids[name] = (await uploaded).id;
  }
  return ids;
}
