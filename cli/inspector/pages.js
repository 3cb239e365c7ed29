// Makes each page as one HTML file that needs no network.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of a library, which must go wherever its code does. @param {string} name */
function notice(name) {
  const folder = join(import.meta.dirname, "node_modules", name);
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!file) {
    const { license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return `\n/* ${name}\n\n${license} licence\n*/`;
  }
  const text = readFileSync(join(folder, file), "utf8")
    .replaceAll("\r", "")
    .replaceAll("*/", "* /");
  return `\n/* ${name}\n\n${text.trim()}\n*/`;
}

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    metafile: true,
    legalComments: "none",
  });
  const inputs = Object.keys(metafile.inputs);
  const libraries = new Set(
    inputs.flatMap((path) => /(?<=^node_modules\/)(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
  );
  return [
    ...outputFiles.map((file) => file.text.trim()),
    ...[...libraries].sort().map(notice),
  ].join("");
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
