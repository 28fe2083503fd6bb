import { onlineManager } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";

const PROBE_MS = 1000;

// "Online" here means that the server answers, whatever the browser thinks of its network: the
// server is usually on this computer. Queries wait while it does not, and then go on by themselves.
onlineManager.setEventListener(() => undefined);

let waiting: Promise<void> | undefined;

/** Resolves as soon as the server answers. Until then the page counts as disconnected. */
export function untilConnected(): Promise<void> {
  waiting ??= probe().finally(() => {
    waiting = undefined;
  });
  return waiting;
}

async function probe(): Promise<void> {
  for (;;) {
    const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
    onlineManager.setOnline(Boolean(answer?.ok));
    if (answer?.ok) return;
    await new Promise((resume) => setTimeout(resume, PROBE_MS));
  }
}

/** Calls `listener` whenever the server is back, until the returned function is called. */
export function onReconnected(listener: () => void): () => void {
  return onlineManager.subscribe((isOnline) => isOnline && listener());
}

export function useIsConnected(): boolean {
  return useSyncExternalStore(onlineManager.subscribe, () => onlineManager.isOnline());
}

/** A lazily loaded part of the page that waits for the server. */
export async function patiently<Module>(load: () => Promise<Module>): Promise<Module> {
  await untilConnected();
  return load().catch(async (error: Error) => {
    // A browser never asks twice for a module that failed, so it is asked for by another address.
    const address = error.message.match(/https?:\S+\.js/)?.[0];
    if (!address) throw error;
    await untilConnected();
    return import(/* @vite-ignore */ `${address}?again`);
  });
}
