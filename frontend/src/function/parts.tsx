import { Progress, Table } from "@mantine/core";
import type { ComponentProps } from "react";
import type { Edge } from "../api/rows";
import { PaintedNetwork } from "../network/PaintedNetwork";
import { percent } from "./rows";

/** Two cells: a bar and its figure. */
export function ShareCells({ share, muted }: { share: number; muted?: boolean }) {
  return (
    <>
      <Table.Td w="22%">
        <Progress value={100 * share} color={muted ? "gray.6" : undefined} aria-hidden />
      </Table.Td>
      <Table.Td w={52} ta="right" style={{ whiteSpace: "nowrap" }}>
        {percent(share)}
      </Table.Td>
    </>
  );
}

/** Each pair once, whichever way round it comes. */
export function linksBetween(pairs: (readonly [string, string])[]): Edge[] {
  const edges = pairs.map(([a, b]) => {
    const [source, target] = a < b ? [a, b] : [b, a];
    return [`${source}\t${target}`, { source, target, confidence: 1, sign: 0 }] as const;
  });
  return [...new Map(edges).values()];
}

/** Labels travel both ways along an edge, so none is drawn with an arrow. */
export function LinkPicture({ run, ...props }: ComponentProps<typeof PaintedNetwork>) {
  return <PaintedNetwork run={{ ...run, facts: { ...run.facts, directed: false } }} {...props} />;
}
