import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    // Content scripts cannot be modules without a build step, so the extension's files share one
    // scope. ESLint sees a file at a time: tsc is what finds an undefined name.
    files: ["extension/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes, so that a review's words stay text.",
        })),
      ],
    },
  },
  { files: ["server/**"], languageOptions: { globals: globals.browser } },
];
