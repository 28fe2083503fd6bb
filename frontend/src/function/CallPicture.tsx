import { alpha, Text } from "@mantine/core";
import { useSuspenseQueries } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import type { Run } from "../api/runs";
import { sliceQuery } from "../api/tables";
import { usePalette } from "../ui/palette";
import { LinkPicture, linksBetween } from "./parts";
import type { Call, Witness } from "./rows";

const WITNESSES_AMONG_MANY = 3;

interface Props {
  run: Run;
  /** All of one label. It must keep its identity. */
  calls: Call[];
  title: ReactNode;
  still?: boolean;
}

/** Calls, with the paths to the labelled nodes behind them. */
export function CallPicture({ run, calls, title, still }: Props) {
  const palette = usePalette();
  const limit = calls.length > 1 ? WITNESSES_AMONG_MANY : undefined;
  const witnesses = useSuspenseQueries({
    queries: calls.map(({ node }) =>
      sliceQuery<Witness>(run.id, "evidence", { where: [["node", "eq", node]], limit }),
    ),
    combine: (answers) => answers.flatMap(({ data }) => data.rows),
  });
  const nodes = useMemo(() => calls.map(({ node }) => node), [calls]);
  const edges = useMemo(() => linksBetween(witnesses.flatMap(path)), [witnesses]);

  function paint(node: string) {
    const call = calls.find((one) => one.node === node);
    if (call) return { colour: palette.activation, size: call.probability ?? 0 };
    const isKnown = witnesses.some(({ neighbor }) => neighbor === node);
    return isKnown ? { colour: alpha(palette.accent, 0.85), size: 0.15 } : undefined;
  }

  return (
    <LinkPicture
      run={run}
      still={still}
      caption={`Called ${calls[0]?.label}, and why`}
      nodes={nodes}
      edges={edges}
      paint={paint}
      colours={{
        Called: palette.activation,
        "Known to have the label": palette.accent,
        "Shared neighbour": palette.node,
      }}
      sizes="Size of a call: its probability."
      header={
        <Text size="sm" fw={600} truncate>
          {title}
        </Text>
      }
    />
  );
}

function path({ node, via, neighbor }: Witness): [string, string][] {
  if (via === null) return [[node, neighbor]];
  return [
    [node, via],
    [via, neighbor],
  ];
}
