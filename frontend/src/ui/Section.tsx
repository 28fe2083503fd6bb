import { Group, List, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  hint?: ReactNode;
  /** Controls beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Section({ title, hint, aside, children }: Props) {
  return (
    <Paper component="section" aria-label={title} p="md">
      <Stack gap="xs">
        <div>
          <Group justify="space-between" wrap="nowrap" gap="xs">
            <Title order={2}>{title}</Title>
            {aside}
          </Group>
          {hint && <Hint>{hint}</Hint>}
        </div>
        {children}
      </Stack>
    </Paper>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}

export function Sentences({ items }: { items: string[] }) {
  return (
    <List size="sm" spacing={4} ps="md">
      {[...new Set(items)].map((item) => (
        <List.Item key={item}>{item}</List.Item>
      ))}
    </List>
  );
}
