// Bundles the pages into dist, which the program embeds. With --check it only compares.
import { readFileSync, writeFileSync } from "node:fs";
import { editorPage, inspectorPage } from "./pages.js";

const pages = { "dist/page.html": await inspectorPage(), "dist/editor.html": await editorPage() };
for (const [file, page] of Object.entries(pages)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(file, page);
  } else if (readFileSync(file, "utf8") !== page) {
    console.error(`${file} is out of date: run \`npm run build\` in cli/inspector`);
    process.exit(1);
  }
}
