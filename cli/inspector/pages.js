// Makes each page as one HTML file that needs no network.
import { build } from "esbuild";
import { createHash } from "node:crypto";

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text.trim()).join("");
}

/** @param {string} text */
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * @param {string} script
 * @param {string} style
 * @param {string} allowedStyles
 */
function page(script, style, allowedStyles) {
  const policy = `default-src 'none'; script-src ${digest(script)}; style-src ${allowedStyles}; connect-src 'self'; img-src data:`;
  return `<!doctype html>
<!-- Built from cli/inspector/src by \`npm run build\`. -->
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Foeman</title>
<style>${style}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<!--data-->
<script>${script}</script>
</html>
`;
}

export async function inspectorPage() {
  const style = await bundle("src/style/index.css");
  return page(await bundle("src/main.ts"), style, digest(style));
}

export async function editorPage() {
  const style = await bundle("src/editor/index.css");
  // The text editor writes style sheets of its own.
  return page(await bundle("src/editor/main.tsx"), style, "'unsafe-inline'");
}
