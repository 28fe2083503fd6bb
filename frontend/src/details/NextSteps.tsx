import { IconDice5 } from "@tabler/icons-react";
import { useAnalysis } from "../api/catalogue";
import { isGuest } from "../api/guest";
import { factsOf, hasTable, type Run, thresholdOf } from "../api/runs";
import { MECHANISM, requestOn } from "../diffusion/request";
import { SpreadFromNodes } from "../diffusion/SpreadFromNode";
import { ExplainButton } from "../expression/ExplainButton";
import { AnalysisForm } from "../forms/AnalysisForm";
import { LookCloser } from "../run/LookCloser";
import { StartButton, Steps } from "../run/StartButton";
import { Folded } from "../ui/Folded";
import { Hint, Section } from "../ui/Section";
import { AskOfNetwork, AskOfNodes } from "../whatif/Ask";
import { SIMULATE } from "../whatif/request";

interface Props {
  run: Run;
  /** The least confidence of the edges in the picture. Questions are put to the network as it is shown. */
  cut?: number;
}

function confidenceOf({ run, cut }: Props) {
  return cut === undefined || cut === thresholdOf(run) ? {} : { confidence: cut };
}

/** What can be asked of the selected nodes. */
export function NodeSteps({ nodes, ...props }: Props & { nodes: string[] }) {
  if (isGuest()) return null;
  const { run } = props;
  const [name = ""] = nodes;
  const isAlone = nodes.length === 1;
  if (!isAlone && nodes.some((node) => node.includes(","))) {
    return (
      <Section title="Next steps">
        <Hint>A name with a comma cannot be listed beside others. Select it alone.</Hint>
      </Section>
    );
  }
  const focus = factsOf(run).level === "modules" ? { module: name } : { around: name };
  return (
    <Section title="Next steps" aside={isAlone && <Hint>Shift-click adds a node</Hint>}>
      <Steps>
        <AskOfNodes run={run} nodes={nodes} />
        <SpreadFromNodes run={run} nodes={nodes} {...confidenceOf(props)} />
        {isAlone && run.parameters.around !== name && <LookCloser run={run} focus={focus} />}
      </Steps>
    </Section>
  );
}

/** What can be asked of the whole network. */
export function NetworkSteps(props: Props) {
  const { run } = props;
  const simulate = useAnalysis(SIMULATE);
  if (isGuest()) return null;
  return (
    <Section title="Next steps" hint="Select a node to knock it out, or to diffuse from it.">
      <Steps>
        <AskOfNetwork run={run} />
        <StartButton
          Icon={IconDice5}
          label="Classify this network"
          request={requestOn(run, MECHANISM, confidenceOf(props))}
        />
        <ExplainButton run={run} />
      </Steps>
      {hasTable(run, "equations") && (
        <Folded label="Design an experiment">
          <AnalysisForm analysis={simulate} subject={run.id} />
        </Folded>
      )}
    </Section>
  );
}
