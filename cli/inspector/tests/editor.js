// Opens `foeman edit` on a copy of a project.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { editorPage } from "../pages.js";

const repository = join(import.meta.dirname, "../../..");
const program = process.env.FOEMAN ?? join(repository, "target/debug/foeman");

/**
 * With FOEMAN_FRESH_PAGE set, the page is built from its source, which saves building the program.
 * @param {import("playwright-core").Browser} browser
 * @param {import("node:test").TestContext} test
 * @param {{ project?: string, flags?: string[], prepare?: (folder: string) => void }} options
 *   `project` is a folder of the repository. Without one the project is empty.
 */
export async function openEditor(browser, test, { project, flags = [], prepare } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "foeman-"));
  if (project) cpSync(join(repository, project), folder, { recursive: true });
  prepare?.(folder);
  const server = spawn(program, ["edit", folder, "--no-open", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  /** @type {Error[]} */
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault));
  test.after(async () => {
    await page.close();
    server.kill();
    rmSync(folder, { recursive: true });
    if (faults[0]) throw faults[0];
  });
  const [printed] = await once(server.stdout, "data");
  const address = /http:\S+/.exec(String(printed))?.[0] ?? "";
  if (process.env.FOEMAN_FRESH_PAGE) {
    const body = await editorPage();
    await page.route(address, (route) => route.fulfill({ body, contentType: "text/html" }));
  }
  await page.goto(address);
  return { page, folder, address };
}
