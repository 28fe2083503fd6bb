import { Text } from "@mantine/core";
import { useState } from "react";
import { factsOf, type Run } from "../api/runs";
import { NodeTable } from "../run/NodeTable";
import { rounded, timeLabel } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint, Section } from "../ui/Section";
import { colourOf } from "./figures";
import type { Response } from "./rows";
import { situationOf } from "./situation";
import { useResponders, useResponses } from "./useResponses";

const PAGE = 8;
const COLUMNS = {
  Change: "Perturbed minus unperturbed",
  "Half-way": "When it has made half of its largest change",
};
const AT_THE_END = { ...COLUMNS, Probability: "That it has moved this way noticeably" };

/** Who has responded at the chosen time, and how much. Those that may not have are grey. */
export function ResponseTable({ run, intervention }: { run: Run; intervention: string }) {
  const [wanted, setOffset] = useState(0);
  const palette = usePalette();
  const unit = factsOf(run).time_unit;
  const { times, index } = useResponses(run, intervention);
  const [time, isEnd] = [times[index] ?? 0, index >= times.length - 1];
  const responses = useResponders(run, intervention, time, isEnd);
  const offset = wanted < responses.length ? wanted : 0;

  function row({ variable, change, low, high, half_time: half, probability }: Response) {
    const dimmed = isEnd ? probability < 0.5 : low * high <= 0;
    const cells = [
      <Text
        key="change"
        inherit
        c={dimmed ? undefined : colourOf(change, palette)}
        title={`90% band: ${rounded(low, 2)} to ${rounded(high, 2)}`}
      >
        {change < 0 ? "▼" : "▲"} {rounded(Math.abs(change), 2)}
      </Text>,
      half !== null && timeLabel(+half.toPrecision(2), unit),
      probability.toFixed(2),
    ];
    return { node: variable, cells, dimmed };
  }

  const hint = isEnd
    ? "At the end, in the data's units."
    : `At time ${timeLabel(+time.toPrecision(3), unit)}, in the data's units. Grey ones may not have moved.`;
  return (
    <Section title={`Who responds ${situationOf(run, intervention)}`} hint={hint}>
      {responses.length ? (
        <NodeTable
          run={run}
          columns={isEnd ? AT_THE_END : COLUMNS}
          rows={responses.slice(offset, offset + PAGE).map(row)}
        />
      ) : (
        <Hint>Nothing else has moved.</Hint>
      )}
      <Pager total={responses.length} size={PAGE} offset={offset} onChange={setOffset} />
    </Section>
  );
}
