import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { cache } from "./cache";
import { api, body, PAGED, type Schemas } from "./client";
import { form, save } from "./files";

export type Dataset = Schemas["Dataset"];
export type UploadedNetwork = Schemas["Network"];
export type Reading = Schemas["Reading"];

const PATHS = {
  dataset: "/api/v1/datasets",
  network: "/api/v1/networks",
  set: "/api/v1/sets",
  schedule: "/api/v1/schedules",
  total: "/api/v1/totals",
} as const;

export type Kind = keyof typeof PATHS;

/** The kinds that have a page and runs of their own. */
export type Subject = Schemas["Subject"]["kind"];

export function uploadsQuery(kind: Subject) {
  return infiniteQueryOptions({
    queryKey: ["uploads", kind],
    queryFn: ({ pageParam: before }) =>
      body(api.GET(PATHS[kind], { params: { query: { before } } })),
    ...PAGED,
  });
}

export function networkQuery(id: string) {
  return queryOptions({
    queryKey: ["network", id],
    queryFn: () => body(api.GET("/api/v1/networks/{id}", { params: { path: { id } } })),
  });
}

export function datasetQuery(id: string) {
  return queryOptions({
    queryKey: ["dataset", id],
    queryFn: () => body(api.GET("/api/v1/datasets/{id}", { params: { path: { id } } })),
    staleTime: 60_000,
  });
}

export interface Incoming {
  file: File;
  samples?: File;
  aliases?: File;
  reading: Reading;
}

export async function upload(kind: Kind, { reading, ...files }: Incoming): Promise<{ id: string }> {
  return body(api.POST(PATHS[kind], { body: form({ ...files, ...reading }) }));
}

export async function rereadNetwork(id: string, reading: Reading): Promise<void> {
  const call = api.PUT("/api/v1/networks/{id}/reading", {
    params: { path: { id } },
    body: reading,
  });
  cache.setQueryData(networkQuery(id).queryKey, await body(call));
}

export function uploadExample(name: string): Promise<Dataset> {
  return body(api.POST("/api/v1/examples/{name}", { params: { path: { name } } }));
}

/** A new reading, perhaps with a companion file replaced, or removed where `file` is null. */
export interface Correction {
  reading: Reading;
  companion?: "samples" | "aliases";
  file?: File | null;
}

export async function correct(id: string, correction: Correction): Promise<void> {
  cache.setQueryData(datasetQuery(id).queryKey, await body(readAgain(id, correction)));
}

function readAgain(id: string, { reading, companion, file }: Correction) {
  if (!companion) {
    return api.PUT("/api/v1/datasets/{id}/reading", { params: { path: { id } }, body: reading });
  }
  const params = { path: { id, companion } };
  if (!file) return api.DELETE("/api/v1/datasets/{id}/{companion}", { params });
  // An option is cleared by sending it empty.
  const options = Object.entries(reading).map(([option, value]) => [option, value ?? ""]);
  const fields = { file, ...Object.fromEntries(options) };
  return api.PUT("/api/v1/datasets/{id}/{companion}", { params, body: form(fields) });
}

export async function downloadUpload({ id, file_name }: Dataset): Promise<void> {
  const options = { params: { path: { id } }, parseAs: "blob" } as const;
  save(await body(api.GET("/api/v1/datasets/{id}/file", options)), file_name);
}

export async function downloadDesign(id: string): Promise<void> {
  const options = { params: { path: { id } }, parseAs: "blob" } as const;
  save(await body(api.GET("/api/v1/datasets/{id}/samples.tsv", options)), "samples.tsv");
}

export async function deleteUpload(kind: Subject, id: string): Promise<void> {
  await api.DELETE(`${PATHS[kind]}/{id}`, { params: { path: { id } } });
  await cache.invalidateQueries({ queryKey: ["uploads"] });
  await cache.invalidateQueries({ queryKey: ["runs"] });
}
