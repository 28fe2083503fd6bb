import { Anchor, Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import { type SubmitEvent, useState } from "react";
import { Problem } from "../api/problem";
import type { Reading } from "../api/uploads";
import { ProblemAlert } from "../ui/ProblemAlert";
import { SendAgain } from "../ui/SendAgain";

const SKIP = "skip";
// In place of remedies that tell how to write the option.
const PROMPTS: Record<string, string> = {
  sheet: "Which one should be read?",
  times: "Give each a time, or leave its samples out.",
};

interface Props<Request> {
  title: string;
  attempt: UseMutationResult<unknown, Error, Request>;
}

/** Why a file was not read. Where the reader asks something, the answer sends the file again. */
export function Refused<Request extends { reading: Reading }>({ title, attempt }: Props<Request>) {
  const [latest, setLatest] = useState<{ asked: Request; answered: Request } | null>(null);
  if (!attempt.isError) return null;
  const { error, variables: request } = attempt;
  const back = latest?.answered === request && (
    <Anchor component="button" size="sm" onClick={() => attempt.mutate(latest.asked)}>
      Change your last answer
    </Anchor>
  );
  const question = error instanceof Problem && error.question;
  if (!question)
    return (
      <ProblemAlert title={title} problem={error}>
        <SendAgain attempt={attempt} />
        {back}
      </ProblemAlert>
    );
  const { option, choices } = question;

  function answer(value: string) {
    const answered = { ...request, reading: { ...request.reading, [option]: value } };
    setLatest({ asked: request, answered });
    attempt.mutate(answered);
  }

  return (
    <ProblemAlert
      title="A question about this file"
      problem={{ place: error.place, cause: error.cause, remedy: PROMPTS[option] ?? error.remedy }}
      isQuestion
    >
      {option === "times" ? (
        <LabelTimes
          labels={choices}
          onAnswer={(times) => answer([request.reading.times, times].filter(Boolean).join(", "))}
        />
      ) : (
        <Group gap="xs" mt={4}>
          {choices.map((choice) => (
            <Button key={choice} size="xs" variant="default" onClick={() => answer(choice)}>
              {choice}
            </Button>
          ))}
        </Group>
      )}
      {back}
    </ProblemAlert>
  );
}

function LabelTimes({ labels, onAnswer }: { labels: string[]; onAnswer: (times: string) => void }) {
  const [times, setTimes] = useState(() => labels.map(() => ""));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onAnswer(labels.map((label, index) => `${label}=${times[index]}`).join(", "));
  }

  return (
    <Stack component="form" gap={6} mt={4} align="flex-start" onSubmit={submit}>
      <Stack gap={6} mah={260} style={{ overflowY: "auto" }}>
        {labels.map((label, index) => {
          const skipped = times[index] === SKIP;
          return (
            <Group key={label} gap="xs" wrap="nowrap">
              <Text size="sm" fw={600} flex={1} miw={50}>
                {label}
              </Text>
              <TextInput
                size="xs"
                w={110}
                required
                aria-label={`Time of ${label}`}
                placeholder="e.g. 30min"
                // A comma would start the next label.
                pattern="[^,=]*"
                title="One time, with a decimal point"
                disabled={skipped}
                value={skipped ? "" : times[index]}
                onChange={({ target }) => setTimes(times.with(index, target.value))}
              />
              <Checkbox
                size="xs"
                label="Leave out"
                aria-label={`Leave out ${label}`}
                checked={skipped}
                onChange={() => setTimes(times.with(index, skipped ? "" : SKIP))}
              />
            </Group>
          );
        })}
      </Stack>
      <Button type="submit" size="xs">
        Use these times
      </Button>
    </Stack>
  );
}
