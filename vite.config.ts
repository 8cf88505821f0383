import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { manual } from "./vite/manual.ts";
import { offline } from "./vite/offline.ts";
import { withoutAtomics } from "./vite/without-atomics.ts";
import { workerAsText } from "./vite/worker-as-text.ts";

export default defineConfig({
  base: "./",
  plugins: [
    react(),
    workerAsText("simulation-worker", "src/ide/run/worker.ts"),
    workerAsText("import-worker", "src/ide/import/worker.ts"),
    withoutAtomics(),
    manual(),
    offline(),
  ],
  // Monaco and Plotly are large, and are loaded only when needed.
  build: {
    outDir: "dist/ide",
    chunkSizeWarningLimit: 8000,
    reportCompressedSize: false,
    // Or the fonts' small alphabets would be in the style sheet, which every visit fetches.
    assetsInlineLimit: (file) => (/\.woff2?$/.test(file) ? false : undefined),
    license: { fileName: "third-party-licences.md" },
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      // One file compresses better than the seventy that sharing with later views would make.
      output: { codeSplitting: { groups: [{ name: "page", tags: ["$initial"] }] } },
    },
  },
  test: { include: ["tests/**/*.test.{ts,js}"], testTimeout: 60_000, isolate: false, maxWorkers: "100%" },
});
