import { queryOptions } from "@tanstack/react-query";
import { cache } from "./cache";
import { api, body, type Schemas } from "./client";
import { forgetToken } from "./token";

export type Person = Schemas["Person"];
export type PasswordLink = Schemas["PasswordLink"];

export const meQuery = queryOptions({
  queryKey: ["me"],
  queryFn: () => body(api.GET("/api/v1/me")),
  staleTime: 60_000,
});

// These load the page afresh, so that nothing of one person's is left in memory for the next.
export async function signIn(given: Schemas["SignIn"]): Promise<void> {
  await api.POST("/api/v1/session", { body: given });
  forgetToken();
  location.reload();
}

export async function acceptWelcome(given: Schemas["Acceptance"]): Promise<void> {
  await api.POST("/api/v1/welcome", { body: given });
  forgetToken();
  location.replace("/");
}

export async function signOut(): Promise<void> {
  await api.DELETE("/api/v1/session");
  sessionStorage.clear();
  location.assign("/");
}

export function welcomeQuery(secret: string) {
  return queryOptions({
    queryKey: ["welcome", secret],
    queryFn: () => body(api.POST("/api/v1/welcome/check", { body: { secret } })),
    staleTime: Infinity,
  });
}

export async function changePassword(change: Schemas["PasswordChange"]): Promise<void> {
  await api.PUT("/api/v1/password", { body: change });
}

export const keysQuery = queryOptions({
  queryKey: ["keys"],
  queryFn: () => body(api.GET("/api/v1/keys")),
});

export async function createKey(name: string): Promise<Schemas["NewKey"]> {
  const key = await body(api.POST("/api/v1/keys", { body: { name } }));
  await cache.invalidateQueries(keysQuery);
  return key;
}

export async function revokeKey(id: string): Promise<void> {
  await api.DELETE("/api/v1/keys/{id}", { params: { path: { id } } });
  await cache.invalidateQueries(keysQuery);
}

export const peopleQuery = queryOptions({
  queryKey: ["people"],
  queryFn: () => body(api.GET("/api/v1/people")),
});

export async function invite(name: string): Promise<PasswordLink> {
  const link = await body(api.POST("/api/v1/people", { body: { name, role: "member" } }));
  await cache.invalidateQueries(peopleQuery);
  return link;
}

export function createPasswordLink(id: string): Promise<PasswordLink> {
  return body(api.POST("/api/v1/people/{id}/link", { params: { path: { id } } }));
}

export async function changeRole(id: string, role: Person["role"]): Promise<void> {
  await api.PATCH("/api/v1/people/{id}", { params: { path: { id } }, body: { role } });
  await cache.invalidateQueries(peopleQuery);
}

export async function deletePerson(id: string): Promise<void> {
  await api.DELETE("/api/v1/people/{id}", { params: { path: { id } } });
  await cache.invalidateQueries(peopleQuery);
}
