// A project of the editor's, without the page.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { linksOf } from "../src/editor/names/links";
import { Project } from "../src/editor/project/store";
import { itemsOf } from "../src/editor/schema/match";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const program = process.env.FOEMAN ?? join(root, "target/debug/foeman");
export const scratch = mkdtempSync(join(tmpdir(), "foeman-"));
after(() => rmSync(scratch, { recursive: true }));

/** @param {string[]} words */
export const foeman = (...words) =>
  execFileSync(program, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" });

const schema = JSON.parse(foeman("schema"));

/** @param {string} folder */
export function textsIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".yaml"),
  );
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );
}

/**
 * @param {string} folder
 * @param {import("../src/editor/protocol").Drafts} texts
 */
export function write(folder, texts) {
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (text === null) rmSync(join(folder, path));
    else writeFileSync(join(folder, path), text);
  }
}

/** @param {Record<string, string>} texts */
export function projectOf(texts) {
  const project = new Project();
  project.takeUp(
    Object.entries(texts).map(([path, text]) => ({ path, text, revision: "1" })),
    [],
  );
  const links = linksOf(project.getState());
  const scenes = links.ofKind("scene").map((scene) => {
    const named = [...itemsOf(links.value(scene, "assets") ?? "."), links.value(scene, "level")];
    const starts = named.map((path) =>
      posix.join("/", posix.dirname(scene.path), String(path), "/"),
    );
    const loaded = Object.keys(texts).filter((path) =>
      starts.some((start) => `/${path}/`.startsWith(start)),
    );
    return [scene.path, [scene.path, ...loaded]];
  });
  project.set({ schema, scenes: Object.fromEntries(scenes) });
  return project;
}
