import { Button, SimpleGrid } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { Schemas } from "../api/client";
import { isGuest } from "../api/guest";
import { ProblemAlert } from "../ui/ProblemAlert";
import { useStartRun } from "./useStartRun";

const WHOLE_ROW = { gridColumn: "1 / -1" };

/** Lays out next steps as a quiet list. */
export function Steps({ children }: { children: ReactNode }) {
  return (
    <SimpleGrid cols={2} spacing={0} verticalSpacing={0} mx={-8}>
      {children}
    </SimpleGrid>
  );
}

interface StepProps {
  label: string;
  Icon: Icon;
  /** Whether it takes a row of its own. */
  wide?: boolean;
}

export function Step(props: StepProps & { loading?: boolean; onClick: () => void }) {
  const { label, Icon, wide, ...button } = props;
  return (
    <Button
      size="xs"
      px={8}
      variant="subtle"
      justify="flex-start"
      leftSection={<Icon size={16} />}
      style={wide ? WHOLE_ROW : undefined}
      {...button}
    >
      {label}
    </Button>
  );
}

interface Props extends StepProps {
  request: Schemas["RunRequest"];
  /** What is selected when its page opens. */
  selection?: Record<string, string>;
}

/** A step that starts a run that needs no form. */
export function StartButton({ request, selection, ...step }: Props) {
  const start = useStartRun(() => request, selection);
  if (isGuest()) return null;
  return (
    <>
      <Step {...step} loading={start.isPending} onClick={() => start.mutate()} />
      {start.error && (
        <div style={WHOLE_ROW}>
          <ProblemAlert title="This cannot be run" problem={start.error} />
        </div>
      )}
    </>
  );
}
