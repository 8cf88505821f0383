import { defineConfig } from "vite";
import { shippedTypes } from "./vite/shipped-types.ts";
import { wholeWorkers } from "./vite/whole-workers.ts";

// The UMD build of jsonc-parser loads its parts by a `require` that a bundler cannot follow.
const ssr = { noExternal: true as const, resolve: { mainFields: ["module", "main"] } };

// The command line, the API and their workers, with every library bundled in, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  plugins: [
    shippedTypes("src/cli/api/tickloom.d.ts", "api"),
    wholeWorkers({ "worker.js": "src/cli/worker.ts", "sweep-worker.js": "src/cli/sweep/worker.ts" }, ssr),
  ],
  ssr,
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    reportCompressedSize: false,
    license: { fileName: "third-party-licences.md" },
    rolldownOptions: {
      input: {
        api: "src/cli/api/index.ts",
        tickloom: "src/cli/tickloom.ts",
        "import-worker": "src/cli/import-worker.ts",
      },
      output: { chunkFileNames: "[name].js" },
    },
  },
});
