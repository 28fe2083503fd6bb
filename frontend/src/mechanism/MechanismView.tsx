import { Flex } from "@mantine/core";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Findings } from "../run/Findings";
import { Workspace } from "../run/Workspace";
import { Candidates } from "./Candidates";
import { Comparison } from "./Comparison";
import { Simulated } from "./MechanismFigures";
import { Shape } from "./Shape";

export function MechanismView({ run }: { run: Run }) {
  return hasTable(run, "alignment") ? <Comparison run={run} /> : <Verdict run={run} />;
}

function Verdict({ run }: { run: Run }) {
  const mechanisms = useRows(run.id, "mechanisms").rows;
  const side = (
    <>
      <Findings run={run} />
      <Simulated run={run} />
    </>
  );
  return (
    <Workspace side={side}>
      <Candidates mechanisms={mechanisms} />
      <Flex flex={1} mih={420}>
        <Shape run={run} />
      </Flex>
    </Workspace>
  );
}
