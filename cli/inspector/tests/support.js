// What the browser tests share: the program, a folder for its files, and Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const program = process.env.FOEMAN ?? join(root, "target/debug/foeman");
export const folder = mkdtempSync(join(tmpdir(), "foeman-"));

const browser = await launch();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string[]} words */
export const foeman = (...words) =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/**
 * Opens a page for one test, which fails if the page throws or asks for another address.
 * @param {import("node:test").TestContext} test
 * @param {string} address
 * @param {string} [html] What to show in place of the page that is served there.
 */
export async function open(test, address, html) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
  /** @type {string[]} */
  const faults = [];
  const home = address.split("#")[0] ?? "";
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  page.on(
    "console",
    (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
  );
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (html)
    await page.route(home, (route) => route.fulfill({ body: html, contentType: "text/html" }));
  await page.goto(address);
  await page.locator(".splash").waitFor({ state: "detached" });
  await drawn(page);
  return page;
}

/** @param {Page} page */
export const drawn = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/**
 * Waits until an element holds a text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export async function shows(page, selector, hasText) {
  await page
    .locator(selector, { hasText })
    .first()
    .waitFor({ timeout: 20_000 })
    .catch(async () => {
      assert.fail(
        `${selector} lacks ${hasText}: ${await page.locator(selector).allTextContents()}`,
      );
    });
}

/**
 * A digest of one of the canvases: 0 is the level, 1 what stands on it, and 2 the lanes.
 * @param {Page} page
 * @param {number} layer
 */
export async function picture(page, layer) {
  await drawn(page);
  const image = await page.evaluate(
    (at) => document.querySelectorAll("canvas")[at]?.toDataURL(),
    layer,
  );
  assert.ok(image);
  return createHash("sha256").update(image).digest("hex");
}
