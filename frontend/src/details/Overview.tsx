import type { Edge } from "../api/rows";
import type { Run } from "../api/runs";
import { ExplainButton } from "../expression/ExplainButton";
import { rewires } from "../network/graph";
import { Findings } from "../run/Findings";
import { Section } from "../ui/Section";
import { AskOfNetwork } from "../whatif/Ask";
import { EdgeTable } from "./EdgeTable";
import { Questions } from "./Questions";

/** What stands beside the network while no node is selected. */
export function Overview({ run, edges }: { run: Run; edges: Edge[] }) {
  const rewired = edges.filter(rewires);
  return (
    <>
      <Findings run={run} />
      <AskOfNetwork run={run} />
      <ExplainButton run={run} />
      {rewired.length > 0 && (
        <Section title="Edges that rewire" hint="Their strength itself changes during the course.">
          <EdgeTable run={run} edges={rewired} />
        </Section>
      )}
      <Section title="Edges shown">
        <EdgeTable run={run} edges={edges} />
      </Section>
      <Questions network={run.id} />
    </>
  );
}
