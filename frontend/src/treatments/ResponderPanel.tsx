import { Anchor } from "@mantine/core";
import { useCallback } from "react";
import { isGuest } from "../api/guest";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { inSeries } from "../details/Captioned";
import { useTarget } from "../details/EffectCurves";
import { evidenceFigure } from "../figures/evidence";
import { Plot } from "../figures/Plot";
import { useCursor } from "../run/cursor";
import { Warnings } from "../run/Findings";
import { Steps } from "../run/StartButton";
import { useSelection } from "../run/selection";
import { useNodeAliases } from "../run/variables";
import { withAlias } from "../ui/aliases";
import { shortened } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { WhatIf } from "../whatif/Ask";
import { usePushes } from "./useResponders";
import { useWindows } from "./useWindows";

interface Props {
  run: Run;
  treatment: string;
  series: string;
}

/** One variable under a treatment, and the experiments that follow from it. */
export function ResponderPanel({ name, ...props }: Props & { name: string | undefined }) {
  const { run, treatment } = props;
  return (
    <>
      {name && <Response {...props} name={name} />}
      {!isGuest() && (
        <Section title="What if?" hint="These follow the change through the whole network.">
          <Steps>
            {name && (
              <WhatIf run={run} label={`Knock out ${shortened(name, 18)}`} knockout={name} />
            )}
            <WhatIf
              run={run}
              label={`Without ${shortened(treatment, 20)}`}
              remove_input={treatment}
            />
            <WhatIf run={run} label="Knock out each in turn" knockout="all" />
          </Steps>
        </Section>
      )}
      <Warnings run={run} />
    </>
  );
}

function Response({ run, treatment, series, name }: Props & { name: string }) {
  const [, select] = useSelection();
  const linked = useCursor();
  const { fit, effects } = useTarget(run, name, series);
  const windows = useWindows(run, series);
  const facts = factsOf(run);
  const title = withAlias(name, useNodeAliases(run));
  const pushes = usePushes(run).filter((push) => push.target === name);
  const draw = useCallback(
    (palette: Palette) => {
      const effect = effects.filter((row) => row.kind === "input" && row.source === treatment);
      return evidenceFigure({ target: { name, points: fit }, effect, windows }, facts, palette);
    },
    [name, fit, effects, treatment, windows, facts],
  );
  const told = pushes
    .filter((push) => push.source === treatment || push.probability >= thresholdOf(run))
    .map(
      ({ source, sign, probability }) =>
        `${source} ${sign === 1 ? "raises" : "lowers"} it (probability ${probability.toFixed(2)}). `,
    );
  const hint = (
    <>
      {fit.length > 0 &&
        !pushes.some((push) => push.source === treatment) &&
        `No sign that ${treatment} acts on it. `}
      {told.join("")}
      <Anchor
        component="button"
        inherit
        onClick={() => select({ tab: "network", node: name, series })}
      >
        {fit.length ? "See all that drives it" : "See why"}
      </Anchor>
    </>
  );
  return (
    <Section title={title} hint={hint}>
      {fit.length ? (
        <Plot
          draw={draw}
          title={`${title} under ${treatment}${inSeries(run, series)}`}
          label={`${name} under ${treatment}`}
          height={330}
          {...linked}
        />
      ) : (
        <Hint>It was not fitted in this run.</Hint>
      )}
    </Section>
  );
}
