// Opens `foeman edit` on a copy of a project.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { editorPage } from "../pages.js";
import { folder as scratch, open, program, root } from "./support.js";

/**
 * @param {import("node:test").TestContext} test
 * @param {{ project?: string, flags?: string[], prepare?: (folder: string) => void }} options
 *   `project` is a folder of the repository. Without one the project is empty.
 */
export async function serveEditor(test, { project, flags = [], prepare } = {}) {
  const folder = mkdtempSync(join(scratch, "project-"));
  if (project) cpSync(join(root, project), folder, { recursive: true });
  prepare?.(folder);
  const server = spawn(program, ["edit", folder, "--no-open", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  test.after(() => void server.kill());
  const [printed] = await once(server.stdout, "data");
  const address = /http:\S+/.exec(String(printed))?.[0] ?? "";
  return { folder, address };
}

/**
 * With FOEMAN_FRESH_PAGE set, the page is built from its source, which saves building the program.
 * @param {Parameters<typeof serveEditor>} options
 */
export async function openEditor(...options) {
  const [[test], { folder, address }] = [options, await serveEditor(...options)];
  const html = process.env.FOEMAN_FRESH_PAGE ? await editorPage() : undefined;
  return { page: await open(test, address, html), folder, address };
}
