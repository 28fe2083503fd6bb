import { Button } from "@mantine/core";
import type { Schemas } from "../api/client";
import { ProblemAlert } from "../ui/ProblemAlert";
import { useStartRun } from "./useStartRun";

/** Starts a run that needs no form. */
export function StartButton({ label, request }: { label: string; request: Schemas["RunRequest"] }) {
  const start = useStartRun(() => request);
  return (
    <>
      <Button size="xs" variant="light" loading={start.isPending} onClick={() => start.mutate()}>
        {label}
      </Button>
      <ProblemAlert title="This cannot be run" problem={start.error} />
    </>
  );
}
