import { Group, NativeSelect, Stack, Text } from "@mantine/core";
import { type Dropped, ROLES, type Role } from "./roles";

const CHOICES = Object.entries(ROLES).map(([value, label]) => ({ value, label }));

interface Props {
  dropped: Dropped[];
  onChange: (dropped: Dropped[]) => void;
}

/** Each file with what it is taken for. */
export function DroppedFiles({ dropped, onChange }: Props) {
  return (
    <Stack gap={4}>
      {dropped.map(({ file, role }, at) => (
        <Group key={file.name} gap="xs" wrap="nowrap">
          <Text size="sm" flex={1} truncate>
            {file.name}
          </Text>
          <NativeSelect
            size="xs"
            aria-label={`What ${file.name} is`}
            data={CHOICES}
            value={role}
            onChange={({ target }) =>
              onChange(dropped.with(at, { file, role: target.value as Role }))
            }
          />
        </Group>
      ))}
    </Stack>
  );
}
