import { Flex } from "@mantine/core";
import { useCallback } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { Findings } from "../run/Findings";
import { Workspace } from "../run/Workspace";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { Candidates } from "./Candidates";
import { Comparison } from "./Comparison";
import { simulatedFigure } from "./figures";
import { Shape } from "./Shape";

export function MechanismView({ run }: { run: Run }) {
  return hasTable(run, "alignment") ? <Comparison run={run} /> : <Verdict run={run} />;
}

function Verdict({ run }: { run: Run }) {
  const mechanisms = useRows(run.id, "mechanisms").rows;
  const simulated = useRows(run.id, "simulated").rows;
  const draw = useCallback((palette: Palette) => simulatedFigure(simulated, palette), [simulated]);
  const side = (
    <>
      <Findings run={run} />
      <Section
        title="Among simulated networks"
        hint="Each mark is a network of this size. The axes are those that best tell them apart; the p-values look at more than these two."
      >
        <Plot draw={draw} label="This network among simulated ones" height={290} />
      </Section>
    </>
  );
  return (
    <Workspace side={side}>
      <Candidates mechanisms={mechanisms} />
      <Flex flex={1} mih={420}>
        <Shape run={run} />
      </Flex>
    </Workspace>
  );
}
