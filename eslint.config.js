import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "fuzz"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }],
    },
  },
  { files: ["web/js/**", "web/displays/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/worklet/**"],
    languageOptions: { globals: { AudioWorkletProcessor: false, registerProcessor: false } },
  },
  { files: ["site/{worker,tool}/**"], languageOptions: { globals: globals.worker } },
  { files: ["site/offline/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["site/build/**"], languageOptions: { globals: globals.node } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
