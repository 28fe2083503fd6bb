import { queryOptions, useSuspenseQuery } from "@tanstack/react-query";
import type { ObjectSchema } from "../forms/fields";
import { api, body, type Schemas, send } from "./client";

export type Analysis = Schemas["Analysis"];

/** The one-button job. */
export const MAIN_ANALYSIS = "discover";
export const NETWORK_ANALYSIS = "network";

export function useAnalyses(): Analysis[] {
  return useSuspenseQuery({
    queryKey: ["analyses"],
    queryFn: () => body(api.GET("/api/v1/analyses")),
    staleTime: Infinity,
  }).data;
}

export function useAnalysis(name: string): Analysis {
  return useAnalyses().find((analysis) => analysis.name === name) as Analysis;
}

export const examplesQuery = queryOptions({
  queryKey: ["examples"],
  queryFn: () => body(api.GET("/api/v1/examples")),
  staleTime: Infinity,
});

/** The ways to override how a file is read, as the server declares them. */
export const readingSchemaQuery = queryOptions({
  queryKey: ["reading schema"],
  async queryFn(): Promise<ObjectSchema> {
    const description = await (await send(new Request("/openapi.json"))).json();
    return description.components.schemas.Reading;
  },
  staleTime: Infinity,
});
