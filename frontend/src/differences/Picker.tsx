import { Group, Select, type SelectProps, Text } from "@mantine/core";

/** A choice within a sentence, such as "From [0 h]". */
export function Picker({ word, ...select }: SelectProps & { word: string }) {
  return (
    <Group gap={6} wrap="nowrap">
      <Text size="xs">{word}</Text>
      <Select size="xs" w={110} allowDeselect={false} {...select} />
    </Group>
  );
}
