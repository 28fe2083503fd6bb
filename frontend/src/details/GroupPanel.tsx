import { Pill } from "@mantine/core";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { toggled, useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { Section } from "../ui/Section";
import { Close } from "./Close";
import { EdgeTable } from "./EdgeTable";
import { NodeSteps } from "./NextSteps";

interface Props {
  run: Run;
  nodes: string[];
  edges: Edge[];
  cut?: number;
}

/** Several selected nodes. */
export function GroupPanel({ run, nodes, edges, cut }: Props) {
  const [selection, select] = useSelection();
  const aliases = useNodeAliases(run);
  const touching = edges.filter(
    (edge) => nodes.includes(edge.source) || nodes.includes(edge.target),
  );
  return (
    <>
      <Section title={`${nodes.length} nodes`} aside={<Close />}>
        <Pill.Group>
          {nodes.map((node) => (
            <Pill
              key={node}
              withRemoveButton
              removeButtonProps={{
                "aria-label": `Deselect ${node}`,
                "aria-hidden": false,
                tabIndex: 0,
              }}
              onRemove={() => select(toggled(selection, node))}
            >
              {withAlias(node, aliases)}
            </Pill>
          ))}
        </Pill.Group>
      </Section>
      <NodeSteps run={run} nodes={nodes} cut={cut} />
      <Section title="Their edges">
        <EdgeTable run={run} edges={touching} />
      </Section>
    </>
  );
}
