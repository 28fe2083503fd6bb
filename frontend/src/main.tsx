import "@mantine/core/styles.css";
import "@mantine/dropzone/styles.css";
import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter, Route, Routes } from "react-router";
import { AccountPage } from "./account/AccountPage";
import { PeoplePage } from "./account/PeoplePage";
import { WelcomePage } from "./account/WelcomePage";
import { cache } from "./api/cache";
import { sharedLink } from "./api/guest";
import { takeTokenFromAddress } from "./api/token";
import { DatasetPage } from "./dataset/DatasetPage";
import { ComparePage } from "./history/ComparePage";
import { RepeatPage } from "./history/RepeatPage";
import { HomePage } from "./home/HomePage";
import { RunPage } from "./run/RunPage";
import { NotShared, SharedRunPage } from "./sharing/SharedRunPage";
import { NotFound } from "./shell/NotFound";
import { Shell } from "./shell/Shell";
import { theme, variables } from "./theme";
import { NetworkPage } from "./uploaded/NetworkPage";

takeTokenFromAddress();

const shared = sharedLink();

const forGuests = (
  <Routes>
    <Route element={<Shell />}>
      <Route path="runs/:id" element={<SharedRunPage />} />
      <Route path="*" element={<NotShared />} />
    </Route>
  </Routes>
);

const forOwners = (
  <Routes>
    <Route element={<Shell />}>
      <Route index element={<HomePage />} />
      <Route path="datasets/:id" element={<DatasetPage />} />
      <Route path="networks/:id" element={<NetworkPage />} />
      <Route path="runs/:id" element={<RunPage />} />
      <Route path="runs/:id/repeat" element={<RepeatPage />} />
      <Route path="runs/:id/compare" element={<ComparePage />} />
      <Route path="account" element={<AccountPage />} />
      <Route path="people" element={<PeoplePage />} />
      <Route path="*" element={<NotFound />} />
    </Route>
    <Route element={<Shell isOpen />}>
      <Route path="welcome" element={<WelcomePage />} />
    </Route>
  </Routes>
);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={variables} defaultColorScheme="auto">
      <QueryClientProvider client={cache}>
        <BrowserRouter basename={shared?.base}>{shared ? forGuests : forOwners}</BrowserRouter>
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
