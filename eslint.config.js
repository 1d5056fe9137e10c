import js from "@eslint/js";
import vue from "eslint-plugin-vue";
import ts from "typescript-eslint";

export default [
  { ignores: ["target/", "web/dist/", "web/src/api/generated/", "web/test-results/"] },
  js.configs.recommended,
  ...ts.configs.strict,
  ...vue.configs["flat/essential"],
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
