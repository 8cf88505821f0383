// The layer rules of docs/architecture.md: what each folder under src/ may import, besides itself and text/.
const FORMALISM = ["sim/devs/", "sim/ports/"];
const LAYERS = {
  text: [],
  "sim/devs": [],
  "sim/ports": ["sim/devs/"],
  "sim/discrete": FORMALISM,
  "sim/continuous": FORMALISM,
  "sim/infonet": FORMALISM,
  "sim/kernel": FORMALISM,
  "sim/network": FORMALISM,
  "sim/world": FORMALISM,
  control: [],
  model: ["control/"],
  matlab: ["control/"],
  library: ["control/", "sim/[^/]+/api\\.ts"],
  script: ["matlab/", "library/", "model/", "sim/[^/]+/api\\.ts"],
  blocks: ["sim/", "model/"],
  compile: ["blocks/", "script/", "sim/", "model/"],
  shapes: ["compile/", "blocks/", "model/"],
  import: ["shapes/", "matlab/", "script/", "blocks/", "compile/", "model/"],
  run: ["import/", "compile/", "script/", "sim/", "model/"],
  ide: ["shapes/", "import/", "run/", "compile/", "blocks/", "model/", "library/", "sim/[^/]+/api\\.ts"],
  cli: ["import/", "run/", "model/", "library/"],
};

const rule = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, allowed]) =>
      rule(
        `imports of ${layer}`,
        { path: `^src/${layer}/` },
        { path: "^src/", pathNot: `^src/(${[`${layer}/`, "text/", ...allowed].join("|")})` },
      ),
    ),
    rule("every folder is a layer", {}, { path: "^src/", pathNot: `^src/(${Object.keys(LAYERS).join("|")})/` }),
    rule("only cli knows Node", { pathNot: "^src/cli/" }, { dependencyTypes: ["core"] }),
    rule(
      "only ide knows React",
      { pathNot: "^src/ide/" },
      { path: "^node_modules/(react|react-dom|zustand|@xyflow)/" },
    ),
    rule(
      "the page runs no model code",
      { path: "^src/ide/", pathNot: "^src/ide/(run|import)/worker\\.ts" },
      { path: "^src/(script/modules|run/simulation|import/index)\\.ts", reachable: true },
    ),
    rule("no cycles", {}, { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
