import { Alert, Anchor, Button, FileButton, Group, NativeSelect, Text } from "@mantine/core";
import { IconBulb, IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { type Dataset, downloadUpload, type Reading } from "../api/uploads";
import { Refused } from "../forms/Refused";
import { count, heading } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint, Section, Sentences } from "../ui/Section";
import { useCorrection, useIsRereading } from "./useCorrection";

const LAYOUTS = { rows: "In rows", columns: "In columns", long: "Long table" };
const REPEATS = { auto: "As the file says", series: "Separate series", replicates: "Replicates" };
const DECIMALS = { auto: "As the file shows", point: "Point (1.5)", comma: "Comma (1,5)" };
const LABELS: Record<string, string> = { names: "Names from", measure: "Values from" };

interface OptionProps {
  dataset: Dataset;
  correction: ReturnType<typeof useCorrection>;
  option: keyof Reading;
  label: string;
  /** Each value with its label. */
  choices: [string, string][];
}

/** One reading option, which takes effect as soon as it is chosen. */
export function ReadingOption({ dataset, correction, option, label, choices }: OptionProps) {
  const reading = correction.isPending ? correction.variables.reading : dataset.reading;
  return (
    <NativeSelect
      size="xs"
      maw={220}
      label={label}
      disabled={useIsRereading(dataset.id)}
      data={choices.map(([value, label]) => ({ value, label }))}
      value={reading[option] ?? ""}
      onChange={({ target }) =>
        correction.mutate({ reading: { ...dataset.reading, [option]: target.value || null } })
      }
    />
  );
}

/** The choices of an option, led by what the reader makes of the file unless it is told. */
export function withAutomatic<Value extends string>(
  labels: Record<Value, string>,
  chosen: string | undefined,
  found: Value,
): [string, string][] {
  const automatic = chosen === "auto" ? `${labels[found]} (automatic)` : "Automatic";
  return [["auto", automatic], ...Object.entries<string>(labels)];
}

export function HowItWasRead({ dataset }: { dataset: Dataset }) {
  const correction = useCorrection(dataset.id);
  const download = useMutation({ mutationFn: () => downloadUpload(dataset) });
  const shared = { dataset, correction };
  const { reading } = dataset;
  const original = (
    <Button
      size="compact-xs"
      variant="subtle"
      leftSection={<IconDownload size={14} />}
      loading={download.isPending}
      onClick={() => download.mutate()}
    >
      Original file
    </Button>
  );
  return (
    <Section title="How the file was read" aside={original}>
      {dataset.notes.length > 0 && <Sentences items={dataset.notes} />}
      <Group gap="xs">
        {Object.entries(dataset.choices).map(([option, values]) => (
          <ReadingOption
            key={option}
            {...shared}
            option={option as keyof Reading}
            label={LABELS[option] ?? heading(option)}
            choices={[["", "Automatic"], ...values.map((one): [string, string] => [one, one])]}
          />
        ))}
        <ReadingOption
          {...shared}
          option="orientation"
          label="Variables"
          choices={withAutomatic(LAYOUTS, reading.orientation, dataset.orientation)}
        />
        <ReadingOption
          {...shared}
          option="repeats"
          label="Repeats"
          choices={Object.entries(REPEATS)}
        />
        <ReadingOption
          {...shared}
          option="decimal"
          label="Decimal mark"
          choices={Object.entries(DECIMALS)}
        />
      </Group>
      <Aliases {...shared} />
      <Refused title="It cannot be read that way" attempt={correction} />
      <ProblemAlert title="It was not downloaded" problem={download.error} />
    </Section>
  );
}

function Aliases({ dataset, correction }: Pick<OptionProps, "dataset" | "correction">) {
  const { aliases, aliases_name: name, reading } = dataset;
  const use = (file: File | null) => correction.mutate({ reading, companion: "aliases", file });
  return (
    <Hint>
      {aliases || name
        ? `${count(aliases, "variable has", "variables have")} an alias${name ? `, with ${name}` : ""}. `
        : "To see and search symbols beside your ids: "}
      <FileButton key={correction.submittedAt} onChange={(file) => file && use(file)}>
        {(opens) => (
          <Anchor component="button" inherit {...opens}>
            {name ? "Replace" : "Add"} a mapping file
          </Anchor>
        )}
      </FileButton>
      {name && (
        <Anchor component="button" inherit ml="sm" onClick={() => use(null)}>
          Remove it
        </Anchor>
      )}
    </Hint>
  );
}

export function ReplicateSuggestion({ dataset }: { dataset: Dataset }) {
  const merge = useCorrection(dataset.id);
  if (!dataset.looks_like_replicates) return null;
  return (
    <>
      <Alert color="yellow" title="These series look like replicates" icon={<IconBulb />}>
        <Text size="sm" mb="xs">
          All {dataset.series.length} follow much the same course. If they repeat one experiment,
          treating them as separate series makes edges look surer than they are.
        </Text>
        <Button
          size="xs"
          variant="default"
          loading={merge.isPending}
          onClick={() => merge.mutate({ reading: { ...dataset.reading, repeats: "replicates" } })}
        >
          Treat them as replicates
        </Button>
      </Alert>
      <Refused title="They cannot be read that way" attempt={merge} />
    </>
  );
}
