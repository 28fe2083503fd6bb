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
import { AccountMenu } from "../account/AccountMenu";
import { SignIn } from "../account/SignIn";
import { type Lock, onUnauthorized } from "../api/client";
import { isGuest } from "../api/guest";
import { NotShared } from "../sharing/SharedRunPage";
import { Guarded } from "../ui/Guarded";
import { ConnectionNotice } from "./ConnectionNotice";
import classes from "./Shell.module.css";
import { TokenPrompt } from "./TokenPrompt";

/** An open page is one that needs no account. */
export function Shell({ isOpen }: { isOpen?: boolean }) {
  const { pathname, search } = useLocation();
  const [lock, setLock] = useState<Lock>();
  const [titleSlot, setTitleSlot] = useState<HTMLElement | null>(null);
  useEffect(() => onUnauthorized(setLock), []);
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
        <Anchor component={Link} to={isGuest() ? { search } : "/"} className={classes.brand}>
          <img src="/icon.svg" alt="" width={24} height={24} />
          Tidenet
        </Anchor>
        <Group ref={setTitleSlot} flex={1} miw={0} ml="md" gap="xs" wrap="nowrap" />
        <Anchor href="/docs" size="sm" c="dimmed">
          API
        </Anchor>
        <SchemeSwitch />
        {!isOpen && !lock && <AccountMenu />}
      </Group>
      <Stack
        key={pathname}
        ref={main}
        tabIndex={-1}
        component="main"
        className={classes.main}
        gap="xs"
      >
        <Guarded>
          {lock && !isOpen ? <Locked lock={lock} /> : <Outlet context={titleSlot} />}
        </Guarded>
      </Stack>
      <ConnectionNotice />
    </div>
  );
}

function Locked({ lock }: { lock: Lock }) {
  if (isGuest()) return <NotShared />;
  return lock === "accounts" ? <SignIn /> : <TokenPrompt />;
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
