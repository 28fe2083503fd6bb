import { ActionIcon, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { ProblemAlert } from "./ProblemAlert";

interface Props {
  what: string;
  consequence: string;
  onDelete: () => Promise<void>;
}

/** Asks first, as nothing deleted comes back. */
export function DeleteButton({ what, consequence, onDelete }: Props) {
  const [asking, { open, close }] = useDisclosure();
  const deletion = useMutation({ mutationFn: onDelete, onSuccess: close });
  return (
    <>
      <ActionIcon variant="subtle" color="gray" aria-label={`Delete ${what}`} onClick={open}>
        <IconTrash size={16} />
      </ActionIcon>
      <Modal opened={asking} onClose={close} title={`Delete ${what}?`} withCloseButton={false}>
        <Stack>
          <Text size="sm">{consequence} This cannot be undone.</Text>
          <ProblemAlert title="It was not deleted" problem={deletion.error} />
          <Group justify="flex-end">
            <Button variant="default" onClick={close}>
              Keep
            </Button>
            <Button color="red" loading={deletion.isPending} onClick={() => deletion.mutate()}>
              Delete
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
