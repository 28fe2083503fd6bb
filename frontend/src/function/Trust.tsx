import { Table, Text } from "@mantine/core";
import { useCallback } from "react";
import type { Run } from "../api/runs";
import { useRows } from "../api/tables";
import { Plot } from "../figures/Plot";
import { count } from "../ui/format";
import type { Palette } from "../ui/palette";
import { Section } from "../ui/Section";
import { calibrationFigure } from "./figures";
import { ShareCells } from "./parts";
import { percent } from "./rows";

const METHODS: Record<string, string> = {
  stack: "Stacked classifier",
  iterative: "Iterative classification",
  relaxation: "Relaxation labelling",
  diffusion: "Diffusion",
  vote: "Neighbour vote",
  "base rates": "Always the commonest label",
};

export function Accuracy({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "performance");
  const doubt = !run.facts.calibrated
    ? "Too few nodes are labelled to tell how far the calls can be trusted."
    : !run.facts.network_helps && "The network does not help to predict these labels.";
  const tested = count(rows[0]?.nodes ?? 0, "labelled node");
  return (
    <Section
      title="Held-out accuracy"
      hint={`How often the best label was right for ${tested}, with their own labels hidden.`}
    >
      <Table fz="xs" verticalSpacing={2} withRowBorders={false} tabularNums>
        <Table.Tbody>
          {rows.map(({ method, accuracy, low, high }, at) => (
            <Table.Tr
              key={method}
              fw={at ? 400 : 700}
              title={`95% interval: ${percent(low)} to ${percent(high)}`}
            >
              <Table.Td>{METHODS[method]}</Table.Td>
              <ShareCells share={accuracy} muted={at > 0} />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {doubt && (
        <Text size="sm" fw={600}>
          {doubt}
        </Text>
      )}
    </Section>
  );
}

export function Calibration({ run }: { run: Run }) {
  const { rows } = useRows(run.id, "calibration");
  const draw = useCallback((palette: Palette) => calibrationFigure(rows, palette), [rows]);
  return (
    <Section
      title="Calibration"
      hint="On the diagonal, probabilities mean what they say. Held-out nodes, with 95% intervals."
    >
      <Plot draw={draw} label="Calibration of the probabilities" height={220} />
    </Section>
  );
}
