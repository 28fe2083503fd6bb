import { SegmentedControl, Text } from "@mantine/core";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { useSelection } from "../run/selection";
import { ClusterView } from "./ClusterView";
import { LabelView } from "./LabelView";

export function FunctionView({ run }: { run: Run }) {
  const [{ node, test }, select] = useSelection();
  const chosen = useRows(run.id, "calls", { where: [["node", "eq", node ?? ""]] }).rows;
  const hasClusters = hasTable(run, "clusters");
  const byCluster = hasClusters && test === "clusters";
  const heading = hasClusters ? (
    <SegmentedControl
      size="xs"
      data={["Labels", "Clusters"]}
      value={byCluster ? "Clusters" : "Labels"}
      onChange={(value) => select({ test: value === "Clusters" ? "clusters" : null, case: null })}
    />
  ) : (
    <Text size="sm" fw={600}>
      Labels
    </Text>
  );
  return byCluster ? (
    <ClusterView run={run} call={chosen[0]} heading={heading} />
  ) : (
    <LabelView run={run} chosen={chosen} heading={heading} />
  );
}
