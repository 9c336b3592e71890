import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { complexity: ["error", 10] } },
  { files: ["micrograd_de/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
