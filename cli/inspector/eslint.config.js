import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig({ ignores: ["dist"] }, js.configs.recommended, ts.configs.strict, {
  plugins: { "react-hooks": { rules: hooks.rules } },
  rules: {
    "react-hooks/rules-of-hooks": "error",
    "react-hooks/exhaustive-deps": "error",
    "no-restricted-syntax": ["error", "JSXAttribute[name.name='dangerouslySetInnerHTML']"],
    // The type checker knows the globals.
    "no-undef": "off",
    "no-restricted-properties": [
      "error",
      ...markupSinks.map((property) => ({ property, message: "Users' names must stay text." })),
    ],
  },
});
