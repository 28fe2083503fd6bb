import { useMutation } from "@tanstack/react-query";
import { createSearchParams, useNavigate } from "react-router";
import { type RunRequest, startRun } from "../api/runs";

/** Starts the run that `request` describes, and opens its page on `selection`. */
export function useStartRun(
  request: () => RunRequest | Promise<RunRequest>,
  selection: Record<string, string> = {},
) {
  const navigate = useNavigate();
  return useMutation({
    mutationFn: async () => startRun(await request()),
    onSuccess: (run) => navigate(`/runs/${run.id}?${createSearchParams(selection)}`),
  });
}
