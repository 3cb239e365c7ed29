// Why a branch is not running, a part of a recording, and token pools, in the shipped scenes.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { foeman, folder, open, root, shows } from "./support.js";

/** @type {(scene: string, seconds: number) => (name: string, ...flags: string[]) => string} */
function record(scene, seconds) {
  const file = join(root, "examples", scene, "scene.yaml");
  foeman("run", file, "--seconds", `${seconds}`, "--record", `${scene}.rec`);
  return (name, ...flags) => {
    foeman("view", `${scene}.rec`, "--out", name, ...flags);
    return pathToFileURL(join(folder, name)).href;
  };
}

const viewSiege = record("siege", 43);
const siege = viewSiege("siege.html");

/** @param {string} title */
const section = (title) => `details[aria-label="${title}"]`;

test("a cooldown holds the attack back, and the role check before it passed", async (context) => {
  const page = await open(context, `${siege}#agent=raider_2&at=7.6`);
  await shows(
    page,
    ".why-not .entry",
    /^attack.*holds it back, with 0.14 s left.*denied.*raider_4/,
  );
  await shows(page, section("Cooldowns"), "attack at raider.yaml:38branch0.14 s left");
  await shows(page, ".tree .blamed", /^cooldown.*0.14 s left$/);
  await page.goto(`${siege}#agent=raider_2&at=7.7`);
  await shows(page, ".why-not .entry", /^attack.*was cooling down, with 0.04 s left/);
  await shows(page, ".tree .passed", "has_role");
  assert.equal(await page.locator(".tree .failed").count(), 0);
});

test("any branch can be asked about, by mouse or by keys", async (context) => {
  const page = await open(context, `${siege}#agent=raider_2&at=7.6`);
  await page.locator(".tree").getByText("within: 8").click();
  await shows(page, ".why-not", /move_to.*was false: distance\(self, attack_target\) = 2.679/);
  assert.equal(await page.locator(".why-not .entry").count(), 1);
  await page.keyboard.press("ArrowDown");
  await shows(page, ".why-not .entry", /^attack/);
  await page.locator(".tree .running").getByText("circle").click();
  await shows(page, ".why-not .entry", "circle It is running.");
  await page.keyboard.press("Escape");
  await shows(page, ".why-not", /close in.*attack.*circle comes first, and is running/);
});

test("a page that begins late says all that the whole one does", async (context) => {
  const pages = [siege, viewSiege("late.html", "--from", "41")];
  const [whole, late] = await Promise.all(pages.map((address) => open(context, address)));
  assert.ok(whole && late);
  for (const moment of [
    "agent=raider_2&at=42",
    "agent=raider_2&at=41",
    "agent=raider_7&at=41.3&tab=query",
  ]) {
    /** @type {Promise<string[]>[]} */
    const texts = [whole, late].map(async (page, at) => {
      await page.goto(`${pages[at]}#${moment}`);
      await page.reload();
      await shows(page, section("Last abort"), /\d s/);
      await shows(page, ".right", moment.includes("query") ? "points passed" : "chose");
      return Promise.all([".left", ".right"].map((panel) => page.locator(panel).innerText()));
    });
    const [expected, actual] = await Promise.all(texts);
    assert.deepEqual(actual, expected);
  }
  await late.keyboard.press("Home");
  await shows(late, ".clock", "41.00 s");
});

test("a recorded query's dropped point names the limit that it broke", async (context) => {
  const page = await open(context, `${siege}#agent=raider_2&at=7.6&tab=query`);
  await shows(page, ".tests", "dropped");
  await page.getByLabel("Rank of the point").fill("20");
  await shows(page, ".item .warm", /^It has .*, and must be (at most 9|at least 1|no|yes)\b/);
});

test("each token pool names its owner", async (context) => {
  const page = await open(context, `${record("factions", 12)("factions.html")}#at=10`);
  await shows(page, section("Now"), /token\.\w+ on /);
  const labels = await page.locator(`${section("Now")} td:first-child`).allTextContents();
  assert.ok(labels.filter((label) => label.startsWith("token.")).length >= 2, labels.join());
  assert.equal(new Set(labels).size, labels.length, labels.join());
});
