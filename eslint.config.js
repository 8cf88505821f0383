import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const NODE_ONLY = ["process", "Buffer", "require", "setImmediate"];
const BROWSER_ONLY = ["window", "document", "navigator", "location", "localStorage", "indexedDB", "fetch", "self"];

// The rules that need types or the React compiler are in .oxlintrc.json.
export default defineConfig(
  { ignores: ["dist", "test-results", "tests/conformance/cases", "tests/cli/sweep-1"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["src/**/*.{ts,tsx}", "public/**/*.ts"],
    rules: { "no-restricted-globals": ["error", ...NODE_ONLY, ...BROWSER_ONLY] },
  },
  {
    files: ["src/ide/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "no-restricted-globals": ["error", ...NODE_ONLY],
    },
  },
  { files: ["src/cli/**/*.ts"], rules: { "no-restricted-globals": ["error", ...BROWSER_ONLY] } },
  {
    files: ["src/{sim,control,matlab,blocks,library,model,compile}/**/*.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          // A power of two is exact on every host.
          selector: ":matches(BinaryExpression[operator='**'][left.value!=2], AssignmentExpression[operator='**='])",
          message: "** differs between hosts in its last bit. Use Math.pow, which a run replaces.",
        },
      ],
    },
  },
);
