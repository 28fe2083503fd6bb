import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { estimateQuery, type RunRequest } from "../api/runs";

const TYPING_PAUSE = 400;

/** How long a request would take, or why its parameters would be refused. */
export function useEstimate(request: RunRequest, enabled: boolean) {
  const text = JSON.stringify(request);
  const [settled] = useDebouncedValue(text, TYPING_PAUSE);
  const isCurrent = enabled && settled === text;
  const { data, error } = useQuery({
    ...estimateQuery(JSON.parse(settled)),
    enabled: isCurrent,
    placeholderData: keepPreviousData,
  });
  return { seconds: data?.seconds, refusal: isCurrent ? error : null };
}
