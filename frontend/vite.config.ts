import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../backend/tidenet/static",
    emptyOutDir: true,
    // Plotly is one large chunk, fetched when the first figure is drawn.
    chunkSizeWarningLimit: 1600,
  },
});
