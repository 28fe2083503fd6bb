import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconLink } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { ShownOnce } from "../account/parts";
import { meQuery } from "../api/account";
import type { Run } from "../api/runs";
import { share, sharingQuery, stopSharing } from "../api/sharing";
import { moment } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";

/** For a result, on a server with accounts. */
export function ShareButton({ run }: { run: Run }) {
  const { data: me } = useQuery(meQuery);
  return me?.name && run.status === "succeeded" ? <Sharing id={run.id} /> : null;
}

function Sharing({ id }: { id: string }) {
  const [opened, { open, close }] = useDisclosure();
  const since = useQuery(sharingQuery(id)).data?.since;
  const link = useMutation({ mutationFn: () => share(id) });
  const stop = useMutation({ mutationFn: () => stopSharing(id), onSuccess: link.reset });
  return (
    <>
      <Button
        size="compact-sm"
        variant="subtle"
        flex="none"
        leftSection={<IconLink size={16} />}
        onClick={open}
      >
        {since ? "Shared" : "Share"}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title="Share this result"
        size="lg"
        closeButtonProps={{ "aria-label": "Close" }}
      >
        <Stack>
          <Text size="sm">
            Anyone who has the link and can reach this server sees and downloads this result. Its
            tables may hold your measured values. They cannot open your files or other runs, or
            change anything.
          </Text>
          {link.data ? (
            <ShownOnce label="Read-only link" hint="It needs no account." value={link.data} />
          ) : (
            since && <Text size="sm">Shared since {moment(since)}. A new link ends that one.</Text>
          )}
          <ProblemAlert title="Nothing was changed" problem={link.error ?? stop.error} />
          <Group justify="flex-end">
            {since && (
              <Button variant="default" loading={stop.isPending} onClick={() => stop.mutate()}>
                Stop sharing
              </Button>
            )}
            <Button loading={link.isPending} onClick={() => link.mutate()}>
              {since ? "Make a new link" : "Make a link"}
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
