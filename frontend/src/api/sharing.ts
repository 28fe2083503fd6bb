import { queryOptions } from "@tanstack/react-query";
import { cache } from "./cache";
import { api, body } from "./client";

const PATH = "/api/v1/runs/{id}/share";

export function sharingQuery(id: string) {
  return queryOptions({
    queryKey: ["sharing", id],
    queryFn: () => body(api.GET(PATH, { params: { path: { id } } })),
  });
}

/** The new link. */
export async function share(id: string): Promise<string> {
  const { path } = await body(api.POST(PATH, { params: { path: { id } } }));
  await cache.invalidateQueries(sharingQuery(id));
  return location.origin + path;
}

export async function stopSharing(id: string): Promise<void> {
  await api.DELETE(PATH, { params: { path: { id } } });
  await cache.invalidateQueries(sharingQuery(id));
}
