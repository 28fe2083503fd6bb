import { Text } from "@mantine/core";
import { shortened } from "./format";

/** Follows a variable's name. */
export function Alias({ children }: { children: string | null | undefined }) {
  if (!children) return null;
  return (
    <Text span inherit c="dimmed" fw={400} title={children}>
      {` ${shortened(children, 40)}`}
    </Text>
  );
}
