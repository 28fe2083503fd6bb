import { infiniteQueryOptions, queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect } from "react";
import { cache } from "./cache";
import { api, body, PAGED, type Schemas } from "./client";
import { save } from "./files";
import { isGuest } from "./guest";
import type { Facts, Rows } from "./rows";

export type Run = Schemas["Run"];
export type RunRequest = Schemas["RunRequest"];
export type UsedInput = Schemas["UsedInput"];

export const MOST_NAME_CHARACTERS = 120;
const RUNS_PER_PAGE = 8;
const RUNS_OFFERED = 50;

export function isActive(run: Run | undefined): boolean {
  return run?.status === "queued" || run?.status === "running";
}

export function factsOf(run: Run): Facts {
  return run.facts;
}

/** The confidence from which an edge counts as found. */
export function thresholdOf(run: Run): number {
  return factsOf(run).threshold ?? 0;
}

export function hasTable(run: Run, name: keyof Rows): boolean {
  return run.tables.some((table) => table.name === name);
}

/** Whether it found a network between variables, not modules. */
export function hasVariableNetwork(run: Run): boolean {
  const hasEdges = run.tables.some(({ name, rows }) => name === "edges" && rows > 0);
  return hasEdges && factsOf(run).level !== "modules";
}

/** The latest runs on an upload, among which to look for one that another builds on. */
export function recentRunsQuery(subject: string | undefined) {
  const params = { query: { subject, limit: RUNS_OFFERED } };
  return queryOptions({
    queryKey: ["runs", subject, "recent"],
    enabled: !isGuest(),
    queryFn: () => body(api.GET("/api/v1/runs", { params })),
    refetchInterval: ({ state }) => (state.data?.items.some(isActive) ? 2000 : false),
  });
}

/** Polled, as a browser allows too few connections to hold a stream open for every run. */
export function runsQuery(subject?: string) {
  return infiniteQueryOptions({
    queryKey: ["runs", subject],
    queryFn: ({ pageParam: before }) =>
      body(
        api.GET("/api/v1/runs", { params: { query: { subject, before, limit: RUNS_PER_PAGE } } }),
      ),
    ...PAGED,
    refetchInterval: ({ state }) =>
      state.data?.pages.some((page) => page.items.some(isActive)) ? 700 : false,
  });
}

export function runQuery(id: string) {
  return queryOptions({
    queryKey: ["run", id],
    queryFn: () => body(api.GET("/api/v1/runs/{id}", { params: { path: { id } } })),
    refetchInterval: ({ state }) => (isActive(state.data) ? 2000 : false),
  });
}

/** A run, kept current by its event stream. If the stream breaks, slow polling carries on. */
export function useLiveRun(id: string) {
  const query = useSuspenseQuery(runQuery(id));
  const active = isActive(query.data);
  useEffect(() => {
    if (!active) return;
    const stop = new AbortController();
    follow(id, stop.signal).catch(() => cache.invalidateQueries(runQuery(id)));
    return () => stop.abort();
  }, [id, active]);
  return query;
}

async function follow(id: string, signal: AbortSignal): Promise<void> {
  const stream = await body(
    api.GET("/api/v1/runs/{id}/events", { params: { path: { id } }, parseAs: "stream", signal }),
  );
  await stream
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .pipeTo(new WritableStream({ write: ({ data }) => void remember(JSON.parse(data)) }));
}

export function estimateQuery(request: RunRequest) {
  return queryOptions({
    queryKey: ["estimate", request],
    queryFn: () => body(api.POST("/api/v1/estimates", { body: request })),
  });
}

export function provenanceQuery({ id, status }: Run) {
  return queryOptions({
    queryKey: ["provenance", id, status],
    queryFn: () => body(api.GET("/api/v1/runs/{id}/provenance", { params: { path: { id } } })),
  });
}

export function agreementQuery(first: Run, second: Run) {
  const path = { id: first.id, other: second.id };
  return queryOptions({
    queryKey: ["agreement", path, first.status, second.status],
    queryFn: () => body(api.GET("/api/v1/runs/{id}/agreement/{other}", { params: { path } })),
    staleTime: Infinity,
  });
}

export async function downloadInput(id: string, number: number, name: string): Promise<void> {
  const options = { params: { path: { id, number } }, parseAs: "blob" } as const;
  save(await body(api.GET("/api/v1/runs/{id}/files/{number}", options)), name);
}

/** A request keeps its key until it is answered, so one whose answer was lost makes no second run. */
export async function startRun(request: RunRequest): Promise<Run> {
  const unanswered = `start ${JSON.stringify(request)}`;
  const key =
    sessionStorage.getItem(unanswered) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem(unanswered, key);
  const params = { header: { "Idempotency-Key": key } };
  const run = await body(api.POST("/api/v1/runs", { params, body: request }));
  sessionStorage.removeItem(unanswered);
  return remember(run);
}

export async function renameRun(id: string, name: string): Promise<void> {
  remember(
    await body(api.PATCH("/api/v1/runs/{id}", { params: { path: { id } }, body: { name } })),
  );
  await cache.invalidateQueries({ queryKey: ["runs"] });
}

export async function cancelRun(id: string): Promise<Run> {
  return remember(await body(api.POST("/api/v1/runs/{id}/cancel", { params: { path: { id } } })));
}

export async function deleteRun(id: string): Promise<void> {
  await api.DELETE("/api/v1/runs/{id}", { params: { path: { id } } });
  await cache.invalidateQueries({ queryKey: ["runs"] });
  cache.removeQueries(runQuery(id));
}

function remember(run: Run): Run {
  cache.setQueryData(runQuery(run.id).queryKey, run);
  return run;
}
