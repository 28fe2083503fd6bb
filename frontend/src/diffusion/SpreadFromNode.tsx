import { IconAffiliate, IconClockPlay, IconRipple } from "@tabler/icons-react";
import { hasTable, type Run } from "../api/runs";
import { StartButton, Steps } from "../run/StartButton";
import { nodesOf, useSelection } from "../run/selection";
import { DIFFUSE, NEIGHBORS, requestOn } from "./request";

interface Props {
  run: Run;
  nodes: string[];
  /** The least confidence of the edges to use, if not the usual one. */
  confidence?: number;
}

/** Starts a diffusion or a search for neighbours at some nodes of a run's network. */
export function SpreadFromNodes({ run, nodes, confidence }: Props) {
  const from = { start: nodes.join(", "), ...(confidence !== undefined && { confidence }) };
  return (
    <>
      <StartButton
        Icon={IconRipple}
        label={`Diffuse from ${nodes.length > 1 ? `these ${nodes.length}` : "here"}`}
        request={requestOn(run, DIFFUSE, from)}
      />
      {(hasTable(run, "effects") || hasTable(run, "score_courses")) && (
        <StartButton
          Icon={IconClockPlay}
          label="Diffuse over time"
          request={requestOn(run, DIFFUSE, { ...from, method: "heat", over_time: true })}
        />
      )}
      <StartButton
        Icon={IconAffiliate}
        label="Neighbours"
        request={requestOn(run, NEIGHBORS, { ...from, depth: 2, direction: "both" })}
      />
    </>
  );
}

/** The same as a list of its own, from this node and those picked beside it. */
export function SpreadFromNode({ run, node }: { run: Run; node: string }) {
  const [{ also }] = useSelection();
  return (
    <Steps>
      <SpreadFromNodes run={run} nodes={nodesOf({ node, also })} />
    </Steps>
  );
}
