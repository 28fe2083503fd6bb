import { useIsMutating, useMutation } from "@tanstack/react-query";
import { type Correction, correct } from "../api/uploads";

/** Reads the dataset again. Each part of the page has its own, to show a refusal where it arose. */
export function useCorrection(id: string, onSuccess?: () => void) {
  return useMutation({
    mutationKey: ["correction", id],
    mutationFn: (correction: Correction) => correct(id, correction),
    onSuccess,
  });
}

export function useIsRereading(id: string): boolean {
  return useIsMutating({ mutationKey: ["correction", id] }) > 0;
}
