// Bundles the page into dist/page.html, which the program embeds. With --check it only compares.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";

/** @param {string} entry */
async function bundle(entry) {
  const options = { entryPoints: [entry], bundle: true, minify: true, target: "es2022" };
  const { outputFiles } = await build({ ...options, write: false });
  return outputFiles.map((file) => file.text.trim()).join("");
}

/** @param {string} text */
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const script = await bundle("src/main.ts");
const style = await bundle("src/style/index.css");
const policy = `default-src 'none'; script-src ${digest(script)}; style-src ${digest(style)}; connect-src 'self'; img-src data:`;
const page = `<!doctype html>
<!-- Built from cli/inspector/src by \`npm run build\`. -->
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Foeman</title>
<style>${style}</style>
<body>
<noscript>The inspector needs JavaScript.</noscript>
<!--data-->
<script>${script}</script>
</html>
`;

if (!process.argv.includes("--check")) {
  writeFileSync("dist/page.html", page);
} else if (readFileSync("dist/page.html", "utf8") !== page) {
  console.error("dist/page.html is out of date: run `npm run build` in cli/inspector");
  process.exit(1);
}
