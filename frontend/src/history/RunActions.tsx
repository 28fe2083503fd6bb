import { ActionIcon, Button, Group, Menu, Modal, Stack, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconArrowsDiff, IconDots, IconPencil, IconRepeat } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { type SubmitEvent, useState } from "react";
import { Link } from "react-router";
import { deleteRun, MOST_NAME_CHARACTERS, type Run, renameRun } from "../api/runs";
import { DeleteButton } from "../ui/DeleteButton";
import { ProblemAlert } from "../ui/ProblemAlert";

/** What can be done with a run, in a list and on its own page. */
export function RunActions({ run, onDeleted }: { run: Run; onDeleted?: () => void }) {
  const [naming, { open, close }] = useDisclosure();
  return (
    <Group gap={0} wrap="nowrap">
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={ACTIONS} title={ACTIONS}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconPencil size={16} />} onClick={open}>
            Rename
          </Menu.Item>
          <Menu.Item
            component={Link}
            to={`/runs/${run.id}/repeat`}
            leftSection={<IconRepeat size={16} />}
          >
            Repeat with changes
          </Menu.Item>
          <Menu.Item
            component={Link}
            to={`/runs/${run.id}/compare`}
            leftSection={<IconArrowsDiff size={16} />}
          >
            Compare with another run
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <DeleteButton
        what="this run"
        consequence="Its results go with it. The data stay, and so do the runs that build on it."
        onDelete={() => deleteRun(run.id).then(onDeleted)}
      />
      <Modal opened={naming} onClose={close} title="Name this run" withCloseButton={false}>
        <Naming run={run} onDone={close} />
      </Modal>
    </Group>
  );
}

const ACTIONS = "Rename, repeat or compare";

function Naming({ run, onDone }: { run: Run; onDone: () => void }) {
  const [name, setName] = useState(run.name);
  const rename = useMutation({ mutationFn: () => renameRun(run.id, name), onSuccess: onDone });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    rename.mutate();
  }

  return (
    <Stack component="form" onSubmit={submit}>
      <TextInput
        data-autofocus
        aria-label="Name"
        placeholder="Without a name, it is called after its analysis"
        maxLength={MOST_NAME_CHARACTERS}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <ProblemAlert title="It was not renamed" problem={rename.error} />
      <Group justify="flex-end">
        <Button variant="default" onClick={onDone}>
          Cancel
        </Button>
        <Button type="submit" loading={rename.isPending}>
          Save
        </Button>
      </Group>
    </Stack>
  );
}
