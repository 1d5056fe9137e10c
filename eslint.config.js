import js from "@eslint/js";
import vue from "eslint-plugin-vue";
import ts from "typescript-eslint";

const NOT_IN_SAFARI_16 = ["AbortSignal.any", "URL.canParse", "URL.parse", "Response.json", "window.requestIdleCallback"];
const NOT_OVER_HTTP = ["crypto.randomUUID", "crypto.subtle", "navigator.clipboard", "navigator.locks", "navigator.share"];

function restrict(name, message) {
  const [object, property] = name.split(".");
  return { object, property, message };
}

export default [
  { ignores: ["target/", "bench/peer/dist/", "web/dist/", "web/src/api/generated/", "web/test-results/"] },
  js.configs.recommended,
  ...ts.configs.strict,
  ...vue.configs["flat/essential"],
  {
    files: ["web/src/**"],
    rules: {
      // The browser's types know of these, so the type checker lets them by.
      "no-restricted-properties": [
        "error",
        ...NOT_IN_SAFARI_16.map((name) => restrict(name, "Safari 16.4 lacks it.")),
        ...NOT_OVER_HTTP.map((name) => restrict(name, "A page served over plain HTTP lacks it.")),
      ],
    },
  },
  {
    files: ["**/*.vue"],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: {
      // As in .ts files, the type checker finds these, and knows the browser's globals.
      "no-undef": "off",
      // Users' text stays text.
      "vue/no-v-html": "error",
      "vue/no-undef-components": ["error", { ignorePatterns: ["RouterLink", "RouterView"] }],
      "vue/require-explicit-emits": "error",
    },
  },
];
