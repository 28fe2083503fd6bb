import { Button, Center, Loader } from "@mantine/core";
import { useQueryErrorResetBoundary } from "@tanstack/react-query";
import { type ReactNode, Suspense, useEffect } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { onReconnected } from "../api/connection";
import { ProblemAlert } from "./ProblemAlert";

/** Shows a spinner while its children load, and the reason if they fail. */
export function Guarded({ children }: { children: ReactNode }) {
  const { reset } = useQueryErrorResetBoundary();
  return (
    <ErrorBoundary onReset={reset} FallbackComponent={Failure}>
      <Suspense
        fallback={
          <Center p="xl" flex={1}>
            <Loader type="dots" role="status" aria-label="Loading" />
          </Center>
        }
      >
        {children}
      </Suspense>
    </ErrorBoundary>
  );
}

function Failure({ error, resetErrorBoundary }: FallbackProps) {
  useEffect(() => onReconnected(resetErrorBoundary), [resetErrorBoundary]);
  return (
    <ProblemAlert title="This could not be shown" problem={error}>
      <Button size="xs" variant="default" onClick={resetErrorBoundary}>
        Try again
      </Button>
    </ProblemAlert>
  );
}
