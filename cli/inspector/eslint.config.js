import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig({ ignores: ["dist"] }, js.configs.recommended, ts.configs.strict, {
  rules: {
    // The type checker knows the globals.
    "no-undef": "off",
    "no-restricted-properties": [
      "error",
      ...markupSinks.map((property) => ({ property, message: "Users' names must stay text." })),
    ],
  },
});
