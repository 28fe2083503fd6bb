import { IconZoomScan } from "@tabler/icons-react";
import { NETWORK_ANALYSIS, useAnalysis } from "../api/catalogue";
import type { Run } from "../api/runs";
import { shortened } from "../ui/format";
import { closerRequest, type Focus } from "./closer";
import { StartButton } from "./StartButton";
import { useSelection } from "./selection";

/** Runs the network inside a module of this run, or around one of its variables. */
export function LookCloser({ run, focus }: { run: Run; focus: Focus }) {
  const network = useAnalysis(NETWORK_ANALYSIS);
  const [{ variable }] = useSelection();
  const [where, name] = "module" in focus ? ["inside", focus.module] : ["around", focus.around];
  const node = "around" in focus ? name : variable;
  return (
    <StartButton
      wide
      Icon={IconZoomScan}
      label={`Find the network ${where} ${shortened(name, 22)}`}
      request={closerRequest(run, network, focus)}
      selection={node ? { node } : {}}
    />
  );
}
