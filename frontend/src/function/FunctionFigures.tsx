import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { type FiguresProps, Panels } from "../figures/Panels";
import { CallPicture } from "./CallPicture";
import { Accuracy, Calibration } from "./Trust";

const MOST_DRAWN = 8;

export function FunctionFigures({ run, featured }: FiguresProps) {
  return (
    <>
      <Panels>
        <Accuracy run={run} />
        {Boolean(run.facts.calibrated) && <Calibration run={run} />}
      </Panels>
      {featured.map((label) => (
        <BestCalls key={label} run={run} label={label} />
      ))}
    </>
  );
}

function BestCalls({ run, label }: { run: Run; label: string }) {
  const where = [
    ["label", "eq", label],
    ["labelled", "eq", false],
  ] as const;
  const { rows } = useRows(run.id, "calls", { where, limit: MOST_DRAWN });
  return <CallPicture run={run} calls={rows} title={`The best calls of ${label}`} still />;
}
