import { Button, Stack, Text, TextInput } from "@mantine/core";
import { useIntersection, useMergedRef } from "@mantine/hooks";
import { type SubmitEvent, useEffect, useRef, useState } from "react";
import type { Analysis } from "../api/catalogue";
import { MOST_NAME_CHARACTERS } from "../api/runs";
import { useStartRun } from "../run/useStartRun";
import { Folded } from "../ui/Folded";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Control } from "./Controls";
import { roughly } from "./duration";
import { FileField } from "./FileField";
import { faultsOf, showFault } from "./faults";
import { changedFields, fieldsOf, filledIn } from "./fields";
import { type Draft, idsOf, unreadAmong, useDraft } from "./useDraft";
import { useEstimate } from "./useEstimate";

interface Props {
  analysis: Analysis;
  /** The id of its first input. */
  subject: string;
  /** Why it cannot be run yet, if so. */
  obstacle?: string;
  /** A run to start from, and the upload that it belongs to. */
  like?: { run: string; upload: string | undefined; draft: Draft };
}

/** A form made from an analysis's declaration. */
export function AnalysisForm({ analysis, subject, obstacle, like }: Props) {
  const key = like?.run ?? `${analysis.name} ${subject}`;
  const { draft, edit, editFiles } = useDraft(key, like?.draft);
  const { name, values, files } = draft;
  const [first, ...extras] = analysis.inputs;
  const fields = fieldsOf(analysis.parameters);
  const all = [...extras, ...fields];
  // What is set already is not hidden. Later edits move nothing under the user's hand.
  const [shown] = useState(() => {
    const needed = extras.filter(({ required }) => required);
    const set = [...extras.filter(({ name }) => files[name]), ...changedFields(fields, values)];
    return new Set([...needed.map(nameOf), ...analysis.main, ...set.map(nameOf)]);
  });
  const folded = all.map(nameOf).filter((name) => !shown.has(name));

  const request = {
    analysis: analysis.name,
    inputs: { ...(first && { [first.name]: subject }), ...idsOf(files) },
    parameters: filledIn(values),
  };
  const lacking = extras.find(({ name, required }) => required && !files[name]);
  const hindrance =
    obstacle ?? (lacking ? `Choose the ${lacking.label.toLowerCase()} first.` : unreadAmong(files));
  const start = useStartRun(() => ({ ...request, name }));
  const form = useRef<HTMLDivElement>(null);
  // A page holds many folded forms, which need no estimate until they are opened.
  const { ref: watched, entry } = useIntersection();
  const estimate = useEstimate(request, Boolean(entry?.isIntersecting) && !hindrance);
  const faults = faultsOf(start.error ?? estimate.refusal, all, files);
  useEffect(() => {
    if (start.error) showFault(form.current);
  }, [start.error]);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    start.mutate(undefined, { onSuccess: () => edit({ name: "" }) });
  }

  function control(name: string) {
    const input = extras.find((one) => one.name === name);
    const field = fields.find((one) => one.name === name);
    if (input) {
      return (
        <FileField
          key={name}
          dataset={like?.upload ?? subject}
          input={input}
          files={files}
          fault={faults[name]}
          onChange={(change) => {
            start.reset();
            editFiles(change);
          }}
        />
      );
    }
    return (
      field && (
        <Control
          key={name}
          field={field}
          value={values[name] ?? field.preset}
          fault={faults[name]}
          onChange={(value) => {
            start.reset();
            edit({ values: { ...values, [name]: value } });
          }}
        />
      )
    );
  }

  return (
    <Stack
      ref={useMergedRef(form, watched)}
      component="form"
      aria-label={analysis.title}
      gap="sm"
      onSubmit={submit}
    >
      <Text size="sm">{analysis.summary}</Text>
      {[...shown].map(control)}
      {folded.length > 0 && <Folded label="Advanced options">{folded.map(control)}</Folded>}
      <TextInput
        size="xs"
        aria-label="Name of the run"
        placeholder="A name for this run (optional)"
        maxLength={MOST_NAME_CHARACTERS}
        value={name}
        onChange={({ target }) => edit({ name: target.value })}
      />
      {!Object.keys(faults).length && (
        <ProblemAlert title="This cannot be run" problem={start.error} />
      )}
      {hindrance && (
        <Text size="sm" fw={600}>
          {hindrance}
        </Text>
      )}
      <Button type="submit" disabled={Boolean(hindrance)} loading={start.isPending}>
        Run{estimate.seconds !== undefined && !hindrance && ` · ${roughly(estimate.seconds)}`}
      </Button>
    </Stack>
  );
}

function nameOf({ name }: { name: string }): string {
  return name;
}
