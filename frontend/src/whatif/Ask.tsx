import {
  IconArrowDown,
  IconArrowUp,
  IconBan,
  IconPillOff,
  IconTimeline,
} from "@tabler/icons-react";
import { factsOf, hasTable, type Run } from "../api/runs";
import { StartButton } from "../run/StartButton";
import { heading, shortened } from "../ui/format";
import { type Action, SIMULATE, verbOf } from "./request";

const MOST_TREATMENTS = 6;
const ICONS = {
  knockout: IconBan,
  knockdown: IconArrowDown,
  overexpress: IconArrowUp,
  remove_input: IconPillOff,
};

type Props = { run: Run; label: string } & Partial<Record<Action, string>>;

/** One experiment on a fitted network. Without an action it is a forecast. */
export function WhatIf({ run, label, ...parameters }: Props) {
  if (!hasTable(run, "equations")) return null;
  const Icon = Object.entries(ICONS).find(([action]) => action in parameters)?.[1] ?? IconTimeline;
  const request = { analysis: SIMULATE, inputs: { model: run.id }, parameters };
  return <StartButton label={label} Icon={Icon} request={request} />;
}

/** The experiments that can be made on some nodes together. */
export function AskOfNodes({ run, nodes }: { run: Run; nodes: string[] }) {
  const these = nodes.length > 1 ? ` these ${nodes.length}` : "";
  return (["knockout", "knockdown", "overexpress"] as const).map((action) => (
    <WhatIf
      key={action}
      run={run}
      label={heading(verbOf(action)) + these}
      {...{ [action]: nodes.join(", ") }}
    />
  ));
}

/** Those that concern the whole network. */
export function AskOfNetwork({ run }: { run: Run }) {
  return (
    <>
      <WhatIf run={run} label="Knock out each in turn" knockout="all" />
      <WhatIf run={run} label="Forecast" />
      {factsOf(run)
        .inputs?.slice(0, MOST_TREATMENTS)
        .map((name) => (
          <WhatIf
            key={name}
            run={run}
            label={`Without ${shortened(name, 20)}`}
            remove_input={name}
          />
        ))}
    </>
  );
}
