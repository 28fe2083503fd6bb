import {
  ActionIcon,
  Anchor,
  Group,
  Stack,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { IconMoon, IconSun } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import { Link, Outlet, useLocation } from "react-router";
import { onUnauthorized } from "../api/client";
import { Guarded } from "../ui/Guarded";
import { ConnectionNotice } from "./ConnectionNotice";
import classes from "./Shell.module.css";
import { TokenPrompt } from "./TokenPrompt";

export function Shell() {
  const { pathname } = useLocation();
  const [locked, setLocked] = useState(false);
  const [titleSlot, setTitleSlot] = useState<HTMLElement | null>(null);
  useEffect(() => onUnauthorized(() => setLocked(true)), []);
  const main = useRef<HTMLDivElement>(null);
  const hasMoved = useLocation().key !== "default";
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a change of page moves the focus
  useEffect(() => {
    // The link that was followed is gone, and the keyboard would start again at the top.
    if (hasMoved) main.current?.focus();
  }, [pathname]);
  return (
    <div className={classes.shell}>
      <Anchor component="button" className={classes.skip} onClick={() => main.current?.focus()}>
        Skip to the content
      </Anchor>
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
      <Stack
        key={pathname}
        ref={main}
        tabIndex={-1}
        component="main"
        className={classes.main}
        gap="xs"
      >
        <Guarded>{locked ? <TokenPrompt /> : <Outlet context={titleSlot} />}</Guarded>
      </Stack>
      <ConnectionNotice />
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
