import { Button, Center, Loader } from "@mantine/core";
import { useQueryErrorResetBoundary } from "@tanstack/react-query";
import { type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { ProblemAlert } from "./ProblemAlert";

/** Shows a spinner while its children load, and the reason if they fail. */
export function Guarded({ children }: { children: ReactNode }) {
  const { reset } = useQueryErrorResetBoundary();
  return (
    <ErrorBoundary
      onReset={reset}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <ProblemAlert title="This could not be shown" problem={error}>
          <Button size="xs" variant="default" onClick={resetErrorBoundary}>
            Try again
          </Button>
        </ProblemAlert>
      )}
    >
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
