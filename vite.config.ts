import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { offline } from "./vite/offline.ts";
import { workerAsText } from "./vite/worker-as-text.ts";

export default defineConfig({
  base: "./",
  plugins: [react(), workerAsText("src/ide/run/worker.ts"), offline()],
  // Monaco and Plotly are large, and are loaded only when needed.
  build: {
    outDir: "dist/ide",
    chunkSizeWarningLimit: 8000,
    reportCompressedSize: false,
    license: { fileName: "third-party-licences.md" },
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  test: { include: ["tests/**/*.test.{ts,js}"], testTimeout: 60_000, isolate: false, maxWorkers: "100%" },
});
