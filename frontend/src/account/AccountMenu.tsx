import { Button, Menu, Modal } from "@mantine/core";
import { IconKey, IconLogout, IconUser, IconUsers } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { meQuery, signOut } from "../api/account";
import { shortened } from "../ui/format";
import { ProblemAlert } from "../ui/ProblemAlert";

/** Nothing on a server without accounts. */
export function AccountMenu() {
  const { data: me } = useQuery(meQuery);
  const leaving = useMutation({ mutationFn: signOut });
  if (!me?.name) return null;
  return (
    <>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button size="compact-sm" variant="default" leftSection={<IconUser size={16} />}>
            {shortened(me.name, 20)}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to="/account" leftSection={<IconKey size={16} />}>
            Password and API keys
          </Menu.Item>
          {me.role === "admin" && (
            <Menu.Item component={Link} to="/people" leftSection={<IconUsers size={16} />}>
              People
            </Menu.Item>
          )}
          <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => leaving.mutate()}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal opened={leaving.isError} onClose={leaving.reset} withCloseButton={false}>
        <ProblemAlert title="You are still signed in" problem={leaving.error} />
      </Modal>
    </>
  );
}
