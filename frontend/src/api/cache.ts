import { QueryClient } from "@tanstack/react-query";
import { Problem } from "./problem";

export const cache = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 3 && !(error instanceof Problem && error.status < 500),
    },
    // A change that waited for the server would be made when nobody expects it any more.
    mutations: { networkMode: "always" },
  },
});
