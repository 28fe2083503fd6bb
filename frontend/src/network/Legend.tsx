import { Group, Text } from "@mantine/core";
import type { Edge } from "../api/rows";
import { factsOf, type Run, thresholdOf } from "../api/runs";
import { usePalette } from "../ui/palette";
import { rewires } from "./graph";
import { EdgeMark } from "./marks";
import { confidenceName } from "./wording";

const ENDS = { from: { x: 0, y: 12, radius: 0 }, to: { x: 34, y: 12, radius: 0 }, width: 2 };

interface Props {
  run: Run;
  edges: Edge[];
  /** What edge width and node size stand for. */
  sizes: string;
  /** Of every edge, if they all have one. */
  colour?: string;
}

/** The marks in use. */
export function Legend({ run, edges, sizes, colour }: Props) {
  const palette = usePalette();
  const threshold = thresholdOf(run);
  const grey = { colour: palette.muted, inhibits: false };
  const weak = `${confidenceName(factsOf(run))} under ${threshold}`;
  const signed = factsOf(run).directed !== false && (!colour || edges.some((edge) => edge.sign));
  const keys = [
    signed && { text: "Activates", colour: colour ?? palette.activation, inhibits: false },
    signed && { text: "Inhibits", colour: colour ?? palette.inhibition, inhibits: true },
    edges.some((edge) => edge.confidence < threshold) && { text: weak, ...grey, dashed: true },
    edges.some(rewires) && { text: "Rewires", ...grey, rewires: true },
  ].filter((key) => key !== false);
  return (
    <Group gap="sm" style={{ rowGap: 0 }}>
      {keys.map(({ text, ...look }) => (
        <Group key={text} gap={4}>
          <svg width={34} height={18} aria-hidden="true">
            <EdgeMark {...ENDS} {...look} />
          </svg>
          <Text size="xs">{text}</Text>
        </Group>
      ))}
      <Text size="xs">{sizes}</Text>
    </Group>
  );
}
