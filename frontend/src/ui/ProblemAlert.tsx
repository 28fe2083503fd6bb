import { Alert, Stack, Text } from "@mantine/core";
import { IconAlertCircle, IconHelpCircle } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { explain } from "../api/problem";

interface Props {
  title: string;
  /** Nothing is shown while there is none. */
  problem: unknown;
  /** The user can settle it here, so it is not shown as a failure. */
  isQuestion?: boolean;
  children?: ReactNode;
}

export function ProblemAlert({ title, problem, isQuestion, children }: Props) {
  if (!problem) return null;
  const { place, cause, remedy } = explain(problem);
  return (
    <Alert
      color={isQuestion ? "yellow" : "red"}
      title={title}
      icon={isQuestion ? <IconHelpCircle /> : <IconAlertCircle />}
    >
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
