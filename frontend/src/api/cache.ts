import { QueryClient } from "@tanstack/react-query";
import { Problem } from "./problem";

export const cache = new QueryClient({
  defaultOptions: {
    // The server is usually on this computer, and so within reach when the browser is "offline".
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 3 && !(error instanceof Problem && error.status < 500),
    },
    mutations: { networkMode: "always" },
  },
});
