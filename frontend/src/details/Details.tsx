import { useDeferredValue } from "react";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { Warnings } from "../run/Findings";
import { nodesOf, useSelection } from "../run/selection";
import { EdgeCurves } from "./EdgeCurves";
import { EdgePanel } from "./EdgePanel";
import { GroupPanel } from "./GroupPanel";
import { ImportanceCourse } from "./ImportanceCourse";
import { NodePanel } from "./NodePanel";
import { Overview } from "./Overview";

interface Props {
  run: Run;
  series: string;
  time: number;
  /** The edges in the picture, and their least confidence. */
  edges: Edge[];
  cut: number;
}

/** What stands beside a network that changes over time. */
export function Details({ run, series, time: now, edges, cut }: Props) {
  const [selection] = useSelection();
  const { node, source } = selection;
  const nodes = nodesOf(selection);
  // The picture takes its step first; the cursors follow.
  const time = useDeferredValue(now);
  const importance = <ImportanceCourse run={run} series={series} time={time} />;
  if (!node) {
    return (
      <Overview run={run} edges={edges} cut={cut}>
        {importance}
      </Overview>
    );
  }
  return (
    <>
      {source ? (
        <EdgePanel run={run} source={source} target={node}>
          {(edge) => <EdgeCurves run={run} edge={edge} series={series} time={time} />}
        </EdgePanel>
      ) : (
        <>
          {nodes.length > 1 ? (
            <GroupPanel run={run} nodes={nodes} edges={edges} cut={cut} />
          ) : (
            <NodePanel run={run} name={node} series={series} time={time} cut={cut} />
          )}
          {importance}
        </>
      )}
      <Warnings run={run} />
    </>
  );
}
