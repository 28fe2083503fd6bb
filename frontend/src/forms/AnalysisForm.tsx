import { Button, FileInput, Stack, Text } from "@mantine/core";
import { type SubmitEvent, useState } from "react";
import type { Analysis } from "../api/catalogue";
import { type Kind, upload } from "../api/uploads";
import { useStartRun } from "../run/useStartRun";
import { Folded } from "../ui/Folded";
import { heading } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Controls } from "./Controls";
import { fieldsOf, filledIn, type Values } from "./fields";

const UNFOLDED = 2;

/** A form made from an analysis's declaration. `subject` is the id of its first input. */
export function AnalysisForm({ analysis, subject }: { analysis: Analysis; subject: string }) {
  const [values, setValues] = useState<Values>({});
  const [files, setFiles] = useState<Record<string, File | null>>({});
  const [first, ...extras] = analysis.inputs;
  // An analysis declares its main parameters first. The seed, which all inherit, is not one of them.
  const fields = fieldsOf(analysis.parameters).sort(
    (a, b) => Number(a.name === "seed") - Number(b.name === "seed"),
  );
  const start = useStartRun(async () => {
    const inputs = first ? { [first.name]: subject } : {};
    for (const { name, kind } of extras) {
      const file = files[name];
      if (file) inputs[name] = await upload(kind as Kind, { file });
    }
    return { analysis: analysis.name, inputs, parameters: filledIn(values) };
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    start.mutate();
  }

  return (
    <Stack component="form" aria-label={analysis.title} gap="sm" onSubmit={submit}>
      <Text size="sm">{analysis.summary}</Text>
      {extras.map(({ name, description, required }) => (
        <FileInput
          key={name}
          label={heading(name)}
          description={description}
          placeholder={required ? "Choose a file" : "Choose a file (optional)"}
          required={required}
          clearable
          clearButtonProps={{ "aria-label": "Remove the file" }}
          value={files[name] ?? null}
          onChange={(file) => setFiles({ ...files, [name]: file })}
        />
      ))}
      <Controls fields={fields.slice(0, UNFOLDED)} values={values} onChange={setValues} />
      {fields.length > UNFOLDED && (
        <Folded label="Advanced options">
          <Controls fields={fields.slice(UNFOLDED)} values={values} onChange={setValues} />
        </Folded>
      )}
      <ProblemAlert title="This cannot be run" problem={start.error} />
      <Button type="submit" variant="light" loading={start.isPending}>
        Run
      </Button>
    </Stack>
  );
}
