import { Button } from "@mantine/core";
import { IconChartDots } from "@tabler/icons-react";
import { hasVariableNetwork, type Run } from "../api/runs";
import { useStartRun } from "../run/useStartRun";
import { ProblemAlert } from "../ui/ProblemAlert";

/** Tests a run's network on the data that it was inferred from. */
export function ExplainButton({ run }: { run: Run }) {
  const { data = "", totals } = run.inputs;
  const start = useStartRun(() => ({
    analysis: "predict-expression",
    inputs: { data, network: run.id, ...(totals && { totals }) },
  }));
  if (!hasVariableNetwork(run)) return null;
  return (
    <>
      <Button
        size="xs"
        variant="outline"
        flex="none"
        leftSection={<IconChartDots size={16} />}
        loading={start.isPending}
        onClick={() => start.mutate()}
      >
        Does this network explain the data?
      </Button>
      <ProblemAlert title="This cannot be run" problem={start.error} />
    </>
  );
}
