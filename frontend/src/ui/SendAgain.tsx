import { Button } from "@mantine/core";
import type { UseMutationResult } from "@tanstack/react-query";
import { isRefusal } from "../api/problem";

/** Repeats a request that failed through no fault of its own, with the files that it had. */
export function SendAgain<Request>({
  attempt,
}: {
  attempt: UseMutationResult<unknown, Error, Request>;
}) {
  if (!attempt.isError || isRefusal(attempt.error)) return null;
  return (
    <Button size="xs" variant="default" onClick={() => attempt.mutate(attempt.variables)}>
      Send again
    </Button>
  );
}
