import { Group, Loader, Paper, Text } from "@mantine/core";
import { useIsConnected } from "../api/connection";
import classes from "./Shell.module.css";

/** Floats above the page, so that nothing moves when it comes or goes. */
export function ConnectionNotice() {
  const isConnected = useIsConnected();
  return (
    <div aria-live="polite" className={classes.notice}>
      {!isConnected && (
        <Paper shadow="md" px="md" py={6} radius="xl">
          <Group gap="xs" wrap="nowrap">
            <Loader size={14} color="gray" />
            <Text size="sm">
              Waiting for the server. Your work is kept, and this page carries on once it is back.
            </Text>
          </Group>
        </Paper>
      )}
    </div>
  );
}
