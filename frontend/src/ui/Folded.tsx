import { Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";

/** Its children cost nothing until it has been opened. */
export function Folded({ label, children }: { label: string; children: ReactNode }) {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <Text
        component="summary"
        size="sm"
        c="var(--mantine-color-anchor)"
        style={{ cursor: "pointer" }}
      >
        {label}
      </Text>
      <Stack gap="sm" mt="xs">
        {wasOpened && children}
      </Stack>
    </details>
  );
}
