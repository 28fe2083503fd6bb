import { Group, Text } from "@mantine/core";
import { usePalette } from "../ui/palette";
import { EdgeMark } from "./marks";

const ENDS = { from: { x: 0, y: 9, radius: 0 }, to: { x: 32, y: 9, radius: 0 }, width: 2 };

/** `sizes` says what edge width and node size stand for. */
export function Legend({ threshold, sizes }: { threshold: number; sizes: string }) {
  const palette = usePalette();
  const keys = [
    { text: "Activates", colour: palette.activation, inhibits: false },
    { text: "Inhibits", colour: palette.inhibition, inhibits: true },
    { text: `Confidence under ${threshold}`, colour: palette.muted, inhibits: false, dashed: true },
  ];
  return (
    <Group gap="sm" style={{ rowGap: 0 }}>
      {keys.map(({ text, ...look }) => (
        <Group key={text} gap={4}>
          <svg width={32} height={18} aria-hidden="true">
            <EdgeMark {...ENDS} {...look} />
          </svg>
          <Text size="xs">{text}</Text>
        </Group>
      ))}
      <Text size="xs">{sizes}</Text>
    </Group>
  );
}
