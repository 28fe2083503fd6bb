import { IconChartDots } from "@tabler/icons-react";
import { hasVariableNetwork, type Run } from "../api/runs";
import { StartButton } from "../run/StartButton";

/** Tests a run's network on the data that it was inferred from. */
export function ExplainButton({ run }: { run: Run }) {
  const { data = "", totals } = run.inputs;
  if (!hasVariableNetwork(run)) return null;
  const inputs = { data, network: run.id, ...(totals && { totals }) };
  return (
    <StartButton
      wide
      Icon={IconChartDots}
      label="Does this network explain the data?"
      request={{ analysis: "predict-expression", inputs }}
    />
  );
}
