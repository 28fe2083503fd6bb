import { Button } from "@mantine/core";
import { IconZoomScan } from "@tabler/icons-react";
import { NETWORK_ANALYSIS, useAnalysis } from "../api/catalogue";
import type { Run } from "../api/runs";
import { shortened } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";
import { closerRequest, type Focus } from "./closer";
import { useStartRun } from "./useStartRun";

/** Runs the network inside a module of this run, or around one of its variables. */
export function LookCloser({ run, focus }: { run: Run; focus: Focus }) {
  const network = useAnalysis(NETWORK_ANALYSIS);
  const [where, name] = "module" in focus ? ["inside", focus.module] : ["around", focus.around];
  const start = useStartRun(
    () => closerRequest(run, network, focus),
    "around" in focus ? { node: name } : {},
  );
  return (
    <>
      <Button
        size="xs"
        variant="outline"
        leftSection={<IconZoomScan size={16} />}
        loading={start.isPending}
        onClick={() => start.mutate()}
      >
        Find the network {where} {shortened(name, 22)}
      </Button>
      <ProblemAlert title="This cannot be run" problem={start.error} />
    </>
  );
}
