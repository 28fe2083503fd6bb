import { useMutation } from "@tanstack/react-query";
import { createSearchParams, useNavigate } from "react-router";
import type { Schemas } from "../api/client";
import { startRun } from "../api/runs";

type Request = Schemas["RunRequest"];

/** Starts the run that `request` describes, and opens its page on `selection`. */
export function useStartRun(
  request: () => Request | Promise<Request>,
  selection: Record<string, string> = {},
) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: async () => startRun(await request()),
    onSuccess: (run) => navigate(`/runs/${run.id}?${createSearchParams(selection)}`),
  });
}
