import {
  ActionIcon,
  Anchor,
  Group,
  Stack,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { IconMoon, IconSun } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { Link, Outlet, useLocation } from "react-router";
import { onUnauthorized } from "../api/client";
import { Guarded } from "../ui/Guarded";
import classes from "./Shell.module.css";
import { TokenPrompt } from "./TokenPrompt";

export function Shell() {
  const { pathname } = useLocation();
  const [locked, setLocked] = useState(false);
  const [titleSlot, setTitleSlot] = useState<HTMLElement | null>(null);
  useEffect(() => onUnauthorized(() => setLocked(true)), []);
  return (
    <div className={classes.shell}>
      <Group component="header" className={classes.header}>
        <Anchor component={Link} to="/" className={classes.brand}>
          <img src="/icon.svg" alt="" width={24} height={24} />
          Tidenet
        </Anchor>
        <Group ref={setTitleSlot} flex={1} miw={0} ml="md" gap="xs" wrap="nowrap" />
        <Anchor href="/docs" size="sm" c="dimmed">
          API
        </Anchor>
        <SchemeSwitch />
      </Group>
      <Stack key={pathname} component="main" className={classes.main} gap="xs">
        <Guarded>{locked ? <TokenPrompt /> : <Outlet context={titleSlot} />}</Guarded>
      </Stack>
    </div>
  );
}

function SchemeSwitch() {
  const { toggleColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === "dark";
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={dark ? "Use light colours" : "Use dark colours"}
      onClick={toggleColorScheme}
    >
      {dark ? <IconSun size={18} /> : <IconMoon size={18} />}
    </ActionIcon>
  );
}
