import { FileInput } from "@mantine/core";
import { IconPaperclip } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { Schemas } from "../api/client";
import { type Incoming, type Kind, upload } from "../api/uploads";
import { useDroppedFile } from "../home/useDroppedFile";
import { EarlierNetworks } from "./EarlierNetworks";
import { faultProps } from "./faults";
import { Refused } from "./Refused";
import type { Chosen, Files } from "./useDraft";

const FORMATS: Record<Kind, string> = {
  dataset: "A table",
  network: "An edge list, SIF, GraphML or STRING file",
  set: "A file with one name per line, or GMT",
  schedule: "A file with columns name, start, end",
  total: "A file with columns sample, total",
};

interface Props {
  /** The dataset whose runs may stand in for a file. */
  dataset: string;
  input: Schemas["AnalysisInput"];
  files: Files;
  fault: string | undefined;
  onChange: (change: (files: Files) => Files) => void;
}

/** A file is read as soon as it is chosen, so that its faults and questions show beside it. */
export function FileField({ dataset, input, files, fault, onChange }: Props) {
  const { name, label, kind, description, required } = input;
  const chosen = files[name];
  const set = (one: Chosen | undefined) => onChange((now) => ({ ...now, [name]: one }));
  const send = useMutation({
    mutationFn: (incoming: Incoming) => upload(kind as Kind, incoming),
    // Unless something else was chosen meanwhile.
    onSuccess: ({ id }, { file }) =>
      onChange((now) =>
        now[name]?.name === file.name ? { ...now, [name]: { id, name: file.name } } : now,
      ),
  });

  function chooseFile(file: File | null) {
    if (!file) return chooseRun(undefined);
    set({ name: file.name });
    send.mutate({ file, reading: {} });
  }

  function chooseRun(run: Chosen | undefined) {
    send.reset();
    set(run);
  }

  useDroppedFile(name, chooseFile);
  const isLost = chosen && !chosen.id && send.isIdle;
  return (
    <>
      <FileInput
        size="xs"
        label={label}
        description={description}
        placeholder={FORMATS[kind as Kind]}
        leftSection={<IconPaperclip size={14} />}
        leftSectionPointerEvents="none"
        required={required}
        clearable
        clearButtonProps={{ "aria-label": "Remove the file" }}
        value={chosen ? new File([], chosen.name) : null}
        onChange={chooseFile}
        {...faultProps(isLost ? "The server does not have this. Choose it again." : fault)}
      />
      {kind === "network" && (
        <EarlierNetworks dataset={dataset} of={label} value={chosen?.id} onChange={chooseRun} />
      )}
      <Refused title="This file could not be read" attempt={send} />
    </>
  );
}
