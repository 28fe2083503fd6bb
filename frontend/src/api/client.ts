import createClient from "openapi-fetch";
import { untilConnected } from "./connection";
import { sharedLink } from "./guest";
import { problemOf, unreachable } from "./problem";
import type { components, paths } from "./schema";
import { storedToken } from "./token";

export type Schemas = components["schemas"];

const GATEWAY_FAILURES = [502, 503, 504];

const events = new EventTarget();

export type Lock = "token" | "accounts";

/** Calls `listener` whenever the server asks who is calling, until the returned function is called. */
export function onUnauthorized(listener: (lock: Lock) => void): () => void {
  const heard = (event: Event) => listener((event as CustomEvent<Lock>).detail);
  events.addEventListener("unauthorized", heard);
  return () => events.removeEventListener("unauthorized", heard);
}

/** Every call goes through here. Without a stored token it relies on a cookie or a proxy. */
export async function send(request: Request): Promise<Response> {
  const token = sharedLink()?.secret ?? storedToken();
  if (token) request.headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(request).catch((error) => {
    if (request.signal.aborted) throw error;
    return null;
  });
  // A proxy answers for a server that is gone.
  if (!response || GATEWAY_FAILURES.includes(response.status)) {
    void untilConnected();
    throw unreachable();
  }
  if (response.status === 401) {
    const hasAccounts = response.headers.get("WWW-Authenticate")?.includes("accounts");
    const detail: Lock = hasAccounts ? "accounts" : "token";
    events.dispatchEvent(new CustomEvent("unauthorized", { detail }));
  }
  if (!response.ok) throw await problemOf(response);
  return response;
}

export const api = createClient<paths>({ fetch: send });

/** The body of an answer. A failure has been thrown as a `Problem` before this point. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<NonNullable<T>> {
  return (await call).data as NonNullable<T>;
}

/** The options that make an infinite query follow a paged list. */
export const PAGED = {
  initialPageParam: null as number | null,
  getNextPageParam: (page: { next: number | null }) => page.next,
};
