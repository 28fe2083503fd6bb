import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

export function Folded({ label, children }: { label: string; children: ReactNode }) {
  return (
    <details>
      <Text
        component="summary"
        size="sm"
        c="var(--mantine-color-anchor)"
        style={{ cursor: "pointer" }}
      >
        {label}
      </Text>
      <Stack gap="sm" mt="xs">
        {children}
      </Stack>
    </details>
  );
}
