import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { cache } from "./cache";
import { api, body, PAGED, type Schemas } from "./client";

export type Dataset = Schemas["Dataset"];
export type Reading = Schemas["Reading"];

const PATHS = {
  dataset: "/api/v1/datasets",
  network: "/api/v1/networks",
  set: "/api/v1/sets",
  schedule: "/api/v1/schedules",
  total: "/api/v1/totals",
} as const;

export type Kind = keyof typeof PATHS;

export const datasetsQuery = infiniteQueryOptions({
  queryKey: ["datasets"],
  queryFn: ({ pageParam: before }) =>
    body(api.GET("/api/v1/datasets", { params: { query: { before } } })),
  ...PAGED,
});

export function datasetQuery(id: string) {
  return queryOptions({
    queryKey: ["dataset", id],
    queryFn: () => body(api.GET("/api/v1/datasets/{id}", { params: { path: { id } } })),
    staleTime: 60_000,
  });
}

/** Gives the id of the new upload. */
export async function upload(
  kind: Kind,
  fields: Reading & { file: File; samples?: File | null },
): Promise<string> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null) form.set(name, value instanceof File ? value : String(value));
  }
  // The generated types describe a file as a string, and know nothing of FormData.
  return (await body(api.POST(PATHS[kind], { body: form as never }))).id;
}

export function uploadExample(name: string): Promise<Dataset> {
  return body(api.POST("/api/v1/examples/{name}", { params: { path: { name } } }));
}

export async function readAgain(id: string, reading: Reading): Promise<void> {
  const dataset = await body(
    api.PUT("/api/v1/datasets/{id}/reading", { params: { path: { id } }, body: reading }),
  );
  cache.setQueryData(datasetQuery(id).queryKey, dataset);
}

export async function deleteDataset(id: string): Promise<void> {
  await api.DELETE("/api/v1/datasets/{id}", { params: { path: { id } } });
  await cache.invalidateQueries({ queryKey: ["datasets"] });
  await cache.invalidateQueries({ queryKey: ["runs"] });
}
