import { Checkbox, TagsInput } from "@mantine/core";
import { IconAffiliate, IconDice5, IconRipple } from "@tabler/icons-react";
import { startTransition, useOptimistic } from "react";
import type { UploadedNetwork } from "../api/uploads";
import { DIFFUSE, MECHANISM, NEIGHBORS } from "../diffusion/request";
import { StartButton, Steps } from "../run/StartButton";
import { nodesOf, useSelection, useSetting } from "../run/selection";
import { naturally } from "../ui/format";
import { Section } from "../ui/Section";

/** Whether edges are followed one way only: as the file says, unless the user says otherwise. */
export function useDirected({ directed }: UploadedNetwork) {
  const [ignored, setIgnored] = useSetting("undirected");
  const set = (wanted: boolean) => setIgnored(wanted ? null : "1");
  return [directed !== false && !ignored, set] as const;
}

/** The commonest questions, which need no form. */
export function FirstSteps({ network }: { network: UploadedNetwork }) {
  const [selection, select] = useSelection();
  const [directed, setDirected] = useDirected(network);
  // The address follows only once the picture is drawn again, and the next name may come sooner.
  const [nodes, showNodes] = useOptimistic(nodesOf(selection));
  const names = new Set(network.drawn.flatMap(({ source, target }) => [source, target]));
  const start = nodes.join(", ");
  const request = (analysis: string, parameters = {}) => ({
    analysis,
    inputs: { network: network.id },
    parameters: { ...parameters, ...(!directed && { directed }) },
  });
  return (
    <Section title="Next steps">
      <TagsInput
        size="xs"
        label="Start from"
        description="Type or paste names, or click nodes; Shift-click for several."
        placeholder={nodes.length ? "" : "Genes to diffuse from"}
        data={[...names].sort(naturally)}
        limit={6}
        openOnFocus={false}
        splitChars={[",", "\n", "\t"]}
        value={nodes}
        onChange={(picked) =>
          startTransition(() => {
            showNodes(picked);
            select({ node: picked[0] ?? null, also: picked.slice(1) });
          })
        }
      />
      {network.directed !== false && (
        <Checkbox
          size="xs"
          label="Follow edges both ways, as for protein interactions"
          checked={!directed}
          onChange={() => setDirected(!directed)}
        />
      )}
      <Steps>
        <StartButton
          Icon={IconDice5}
          label="Classify this network"
          wide
          request={request(MECHANISM)}
        />
        {start && (
          <>
            <StartButton
              Icon={IconRipple}
              label={`Diffuse from ${nodes.length > 1 ? `these ${nodes.length}` : "here"}`}
              request={request(DIFFUSE, { start })}
            />
            <StartButton
              Icon={IconAffiliate}
              label="Neighbours"
              request={request(NEIGHBORS, { start, depth: 2, direction: "both" })}
            />
          </>
        )}
      </Steps>
    </Section>
  );
}
