import react from "@vitejs/plugin-react";
import { type BuildEnvironmentOptions, defineConfig } from "vite";

const PAGE: BuildEnvironmentOptions = {
  outDir: "../backend/tidenet/static",
  emptyOutDir: true,
  // Plotly is one large chunk, fetched when the first figure is drawn.
  chunkSizeWarningLimit: 1600,
};

/** One script and one style sheet, which Python puts inside report.html. */
const REPORT: BuildEnvironmentOptions = {
  outDir: `${PAGE.outDir}/report`,
  emptyOutDir: true,
  copyPublicDir: false,
  cssCodeSplit: false,
  modulePreload: false,
  reportCompressedSize: false,
  chunkSizeWarningLimit: 2400,
  rolldownOptions: {
    input: "src/report/main.tsx",
    output: {
      codeSplitting: false,
      entryFileNames: "report.js",
      assetFileNames: "report[extname]",
    },
  },
};

export default defineConfig(({ mode }) => ({
  plugins: [react()],
  build: mode === "report" ? REPORT : PAGE,
}));
