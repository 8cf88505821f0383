import { defineConfig } from "vite";

// The command line and its workers, with every library bundled in, so that the package has no dependencies.
export default defineConfig({
  publicDir: false,
  // The UMD build of jsonc-parser loads its parts by a `require` that a bundler cannot follow.
  ssr: { noExternal: true, resolve: { mainFields: ["module", "main"] } },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    license: { fileName: "third-party-licences.md" },
    rolldownOptions: {
      input: {
        tickloom: "src/cli/tickloom.ts",
        worker: "src/cli/worker.ts",
        "sweep-worker": "src/cli/sweep/worker.ts",
        "import-worker": "src/cli/import-worker.ts",
      },
      output: { chunkFileNames: "[name].js" },
    },
  },
});
