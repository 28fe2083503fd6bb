import type { ReactNode } from "react";
import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { rewires } from "../network/graph";
import { Found, Warnings } from "../run/Findings";
import { Section } from "../ui/Section";
import { EdgeTable } from "./EdgeTable";
import { NetworkSteps } from "./NextSteps";
import { Questions } from "./Questions";

interface Props {
  run: Run;
  edges: Edge[];
  cut?: number;
  /** Figures of the whole network. */
  children?: ReactNode;
}

/** What stands beside the network while no node is selected. */
export function Overview({ run, edges, cut, children }: Props) {
  const rewired = edges.filter(rewires);
  return (
    <>
      <Warnings run={run} />
      <Section
        title="Edges shown"
        hint="Click an edge for its evidence, or a node for what drives it."
      >
        <EdgeTable run={run} edges={edges} />
      </Section>
      <NetworkSteps run={run} cut={cut} />
      {children}
      {rewired.length > 0 && (
        <Section title="Edges that rewire" hint="Their strength itself changes during the course.">
          <EdgeTable run={run} edges={rewired} />
        </Section>
      )}
      <Found run={run} />
      <Questions network={run.id} />
    </>
  );
}
