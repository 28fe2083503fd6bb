import { Button, Stack, Text } from "@mantine/core";
import { type SubmitEvent, useState } from "react";
import type { Analysis } from "../api/catalogue";
import { useStartRun } from "../run/useStartRun";
import { Folded } from "../ui/Folded";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Controls } from "./Controls";
import { fieldsOf, filledIn, type Values } from "./fields";
import { FileFields, type Files, labelOf, uploadedIds } from "./files";

const UNFOLDED = 2;
// An analysis declares its main options first, but after those that it inherits.
const INHERITED = ["directed", "confidence", "at", "series", "seed", "nodes", "background"];
const isInherited = ({ name }: { name: string }) => INHERITED.includes(name);

interface Props {
  analysis: Analysis;
  /** The id of its first input. */
  subject: string;
  /** Why it cannot be run yet, if so. */
  obstacle?: string;
}

/** A form made from an analysis's declaration. */
export function AnalysisForm({ analysis, subject, obstacle }: Props) {
  const [values, setValues] = useState<Values>({});
  const [files, setFiles] = useState<Files>({});
  const [first, ...extras] = analysis.inputs;
  const fields = fieldsOf(analysis.parameters);
  const own = fields.filter((field) => !isInherited(field));
  const shown = [...own.slice(0, UNFOLDED), ...fields.filter(({ name }) => name === "directed")];
  const folded = [...own, ...fields.filter(isInherited)].filter((field) => !shown.includes(field));
  const lacking = extras.find(({ name, required }) => required && !files[name]);
  const hindrance = obstacle ?? (lacking && `Choose the ${labelOf(lacking).toLowerCase()} first.`);
  const start = useStartRun(async () => {
    const inputs = await uploadedIds(files);
    if (first) inputs[first.name] = subject;
    return { analysis: analysis.name, inputs, parameters: filledIn(values) };
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    start.mutate();
  }

  return (
    <Stack component="form" aria-label={analysis.title} gap="sm" onSubmit={submit}>
      <Text size="sm">{analysis.summary}</Text>
      <FileFields
        dataset={subject}
        inputs={extras.filter((input) => !isInherited(input))}
        onChange={setFiles}
      />
      <Controls fields={shown} values={values} onChange={setValues} />
      {folded.length > 0 && (
        <Folded label="Advanced options">
          <Controls fields={folded} values={values} onChange={setValues} />
          <FileFields dataset={subject} inputs={extras.filter(isInherited)} onChange={setFiles} />
        </Folded>
      )}
      <ProblemAlert title="This cannot be run" problem={start.error} />
      {hindrance && (
        <Text size="sm" fw={600}>
          {hindrance}
        </Text>
      )}
      <Button type="submit" disabled={Boolean(hindrance)} loading={start.isPending}>
        Run
      </Button>
    </Stack>
  );
}
