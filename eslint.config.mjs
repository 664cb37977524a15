import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/out/", "src/package/web/dist/"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["**/*.js", "tests/browser/{editing,editor,play,report}.mjs"], languageOptions: { globals: { ...globals.browser, dropfit: "readonly" } } },
];
