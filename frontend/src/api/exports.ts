import { api, body } from "./client";
import { save } from "./files";
import type { operations } from "./schema";

type NetworkCall = operations["export_run_network"]["parameters"];
export type NetworkFormat = NetworkCall["path"]["format"];
export type TableFormat = "tsv" | "xlsx";

const parseAs = "blob";

export async function downloadTable(id: string, name: string, format: TableFormat) {
  const params = { path: { id, name } };
  const call = api.GET(`/api/v1/runs/{id}/tables/{name}.${format}`, { params, parseAs });
  save(await body(call), `${name}.${format}`);
}

/** `stem` begins the name of the saved file. */
export async function downloadWhole(id: string, file: "tables.xlsx" | "report.html", stem: string) {
  const call = api.GET(`/api/v1/runs/{id}/${file}`, { params: { path: { id } }, parseAs });
  save(await body(call), `${stem}-${file}`);
}

export async function downloadNetwork(of: "runs" | "networks", params: NetworkCall, stem: string) {
  const call = api.GET(`/api/v1/${of}/{id}/network.{format}`, { params, parseAs });
  save(await body(call), `${stem}.${params.path.format}`);
}
