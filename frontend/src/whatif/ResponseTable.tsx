import { Text } from "@mantine/core";
import { useState } from "react";
import { factsOf, type Run } from "../api/runs";
import { NodeTable } from "../run/NodeTable";
import { rounded, timeLabel } from "../ui/format";
import { Pager } from "../ui/Pager";
import { usePalette } from "../ui/palette";
import { Hint } from "../ui/Section";
import { colourOf } from "./figures";
import type { Response } from "./rows";

const PAGE = 8;
const COLUMNS = {
  Change: "Perturbed minus unperturbed",
  "Half-way": "When it has made half of its largest change",
  Probability: "That it has moved this way noticeably",
};

/** Who responds, how much and when. Those that probably do not are grey. */
export function ResponseTable({ run, responses }: { run: Run; responses: Response[] }) {
  const [offset, setOffset] = useState(0);
  const palette = usePalette();
  if (!responses.length) return <Hint>Nothing else moves.</Hint>;

  function row({ variable, change, low, high, half_time: half, probability }: Response) {
    const dimmed = probability < 0.5;
    const cells = [
      <Text
        key="change"
        inherit
        c={dimmed ? undefined : colourOf(change, palette)}
        title={`90% band: ${rounded(low, 2)} to ${rounded(high, 2)}`}
      >
        {change < 0 ? "▼" : "▲"} {rounded(Math.abs(change), 2)}
      </Text>,
      half !== null && timeLabel(+half.toPrecision(2), factsOf(run).time_unit),
      probability.toFixed(2),
    ];
    return { node: variable, cells, dimmed };
  }

  return (
    <>
      <NodeTable
        run={run}
        columns={COLUMNS}
        rows={responses.slice(offset, offset + PAGE).map(row)}
      />
      <Pager total={responses.length} size={PAGE} offset={offset} onChange={setOffset} />
    </>
  );
}
