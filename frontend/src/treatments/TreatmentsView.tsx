import { Checkbox, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { NodeTable } from "../run/NodeTable";
import { SeriesPicker, useSeries } from "../run/SeriesPicker";
import { useSelection, useSetting } from "../run/selection";
import { Workspace } from "../run/Workspace";
import { rounded, timeLabel } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { ResponderPanel } from "./ResponderPanel";
import { RespondersPlot } from "./RespondersPlot";
import type { Responder } from "./responders";
import { usePushes, useResponders } from "./useResponders";
import { type Treatment, useTreatments } from "./useWindows";

const LEAST_LISTED = 0.1;
const PAGE = 15;

/** For each declared treatment: who responds, which way, and how surely. */
export function TreatmentsView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const [doubtful, setDoubtful] = useSetting("doubtful");
  const treatments = useTreatments(run);
  const open = treatments.find(({ name }) => name === selection.case) ?? treatments[0];
  const treatment = open?.name ?? "";
  const series = useSeries(run, open?.treated);
  const responders = useResponders(run, treatment, series, doubtful ? LEAST_LISTED : undefined);
  const node = selection.node ?? responders[0]?.target;
  const controls = (
    <Group gap="sm" wrap="nowrap">
      <Checkbox
        size="xs"
        label="Doubtful ones too"
        checked={doubtful !== null}
        onChange={({ target }) => setDoubtful(target.checked ? "yes" : null)}
      />
      <SeriesPicker run={run} names={open?.treated} />
    </Group>
  );
  return (
    <Workspace
      side={<ResponderPanel run={run} treatment={treatment} series={series} name={node} />}
    >
      <SimpleGrid minColWidth={180} autoFlow="auto-fit" spacing="sm">
        {treatments.map((one) => (
          <Card key={one.name} run={run} {...one} selected={one === open} />
        ))}
      </SimpleGrid>
      <Section
        title={`Who responds to ${treatment}`}
        hint="Its direct effects, beyond what the changes of the others explain."
        aside={controls}
      >
        {responders.length ? (
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <RespondersPlot
              run={run}
              treatment={treatment}
              responders={responders}
              selected={node}
              onPick={({ customdata }) => select({ node: String(customdata), variable: null })}
            />
            <List key={treatment} run={run} responders={responders} />
          </SimpleGrid>
        ) : (
          <Text size="sm">The data show no direct response to it.</Text>
        )}
      </Section>
    </Workspace>
  );
}

function Card({ run, name, start, end, selected }: Treatment & { run: Run; selected: boolean }) {
  const [, select] = useSelection();
  const { accent } = usePalette();
  const likely = usePushes(run).filter(
    (push) => push.source === name && push.probability >= thresholdOf(run),
  );
  const up = likely.filter((push) => push.sign === 1).length;
  return (
    <Paper
      component="button"
      ta="left"
      c="inherit"
      p="xs"
      aria-pressed={selected}
      style={{
        cursor: "pointer",
        ...(selected && { borderColor: accent, boxShadow: `inset 0 0 0 1px ${accent}` }),
      }}
      onClick={() => select({ case: name })}
    >
      <Text size="sm" fw={600} truncate>
        {name}
      </Text>
      <Hint>
        {up} up, {likely.length - up} down · from {rounded(start, 4)} to{" "}
        {timeLabel(+rounded(end, 4), factsOf(run).time_unit)}
      </Hint>
    </Paper>
  );
}

function List({ run, responders }: { run: Run; responders: Responder[] }) {
  const [wanted, setOffset] = useState(0);
  const offset = wanted < responders.length ? wanted : 0;
  return (
    <Stack gap="xs">
      <NodeTable
        run={run}
        columns={{
          Way: "Whether the treatment raises or lowers it.",
          Effect: "The furthest that the treatment has moved it, on the scale of the curves.",
          Probability: "That the treatment acts on it directly.",
        }}
        rows={responders
          .slice(offset, offset + PAGE)
          .map(({ target, effect, up, probability }) => ({
            node: target,
            cells: [up ? "▲ up" : "▼ down", rounded(effect, 2), probability.toFixed(2)],
            dimmed: probability < thresholdOf(run),
          }))}
      />
      <Pager total={responders.length} size={PAGE} offset={offset} onChange={setOffset} />
    </Stack>
  );
}
