import { QueryClient } from "@tanstack/react-query";
import { isRefusal } from "./problem";

export const cache = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 3 && !isRefusal(error),
    },
    // A change that waited for the server would be made when nobody expects it any more.
    mutations: { networkMode: "always" },
  },
});
