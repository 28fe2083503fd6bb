import { FileInput } from "@mantine/core";
import { IconPaperclip } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "../api/client";
import { type Incoming, type Kind, upload } from "../api/uploads";
import { heading } from "../ui/format";
import { EarlierNetworks } from "./EarlierNetworks";
import { Refused } from "./Refused";

type Input = Schemas["AnalysisInput"];

/** The chosen runs and the uploads of the chosen files, by the name of their input. */
export type Files = Record<string, Promise<{ id: string }> | null>;

const LABELS: Record<string, string> = {
  regulators: "Regulator list",
  inputs: "Treatments (inputs)",
  totals: "Total biomass",
  prior: "Prior network",
  structure: "Fixed structure",
  sets: "Gene sets",
  other: "Other network",
  start: "New series to start from",
  within: "Within these variables",
};

const FORMATS: Record<Kind, string> = {
  dataset: "A table",
  network: "An edge list, SIF, GraphML or STRING file",
  set: "A file with one name per line, or GMT",
  schedule: "A file with columns name, start, end",
  total: "A file with columns sample, total",
};

export function labelOf({ name }: Input): string {
  return LABELS[name] ?? heading(name);
}

interface Props {
  /** The dataset whose runs may stand in for a file. */
  dataset: string;
  inputs: Input[];
  onChange: (change: (files: Files) => Files) => void;
}

export function FileFields({ dataset, inputs, onChange }: Props) {
  return inputs.map((input) => (
    <FileField
      key={input.name}
      dataset={dataset}
      input={input}
      onChange={(id) => onChange((files) => ({ ...files, [input.name]: id }))}
    />
  ));
}

interface FieldProps {
  dataset: string;
  input: Input;
  onChange: (id: Files[string]) => void;
}

/** A file is read as soon as it is chosen, so that its faults and questions show beside it. */
function FileField({ dataset, input, onChange }: FieldProps) {
  const { kind, description, required } = input;
  const [run, setRun] = useState("");
  const send = useMutation({
    mutationFn(incoming: Incoming) {
      const uploaded = upload(kind as Kind, incoming);
      onChange(uploaded);
      return uploaded;
    },
  });

  function choose(file: File | null) {
    if (!file) return chooseRun("");
    setRun("");
    send.mutate({ file, reading: {} });
  }

  function chooseRun(id: string) {
    send.reset();
    setRun(id);
    onChange(id ? Promise.resolve({ id }) : null);
  }

  return (
    <>
      <FileInput
        size="xs"
        label={labelOf(input)}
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
      {kind === "network" && (
        <EarlierNetworks dataset={dataset} of={labelOf(input)} value={run} onChange={chooseRun} />
      )}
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
