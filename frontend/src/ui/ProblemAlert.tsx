import { Alert, Stack, Text } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { explain } from "../api/problem";

interface Props {
  title: string;
  /** Nothing is shown while there is none. */
  problem: unknown;
  children?: ReactNode;
}

export function ProblemAlert({ title, problem, children }: Props) {
  if (!problem) return null;
  const { place, cause, remedy } = explain(problem);
  return (
    <Alert color="red" title={title} icon={<IconAlertCircle />}>
      <Stack gap={4} align="flex-start">
        {place && (
          <Text size="sm" fw={600}>
            {place}
          </Text>
        )}
        <Text size="sm">{cause}</Text>
        <Text size="sm">{remedy}</Text>
        {children}
      </Stack>
    </Alert>
  );
}
