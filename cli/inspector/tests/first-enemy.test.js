// A designer's first minutes: an empty folder, an enemy, an edit in the graph, and a fight.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor } from "./editor.js";
import { foeman, shows } from "./support.js";

test("an enemy is built from nothing, fought by hand before it is saved, and then passes its scene", async (t) => {
  const { page, folder } = await openEditor(t);
  const press = (/** @type {string} */ name) =>
    page.getByRole("button", { name, exact: true }).click();
  await press("Create an enemy");
  await page.keyboard.type("orc\n");
  await page
    .getByRole("treeitem", { name: /^focus/ })
    .locator(".graph-head b")
    .click();
  await page.keyboard.press("s");
  await page.locator(".graph-question input").fill("log: Blood for the orc king");
  await page.keyboard.press("Enter");
  await shows(page, ".cm-content", "- log: Blood for the orc king");

  await press("Both");
  await shows(page, ".tree", "Blood for the orc king");
  await press("Take over player");
  await shows(page, "[role=meter]", /health 1\d\d of 200/);
  await page.keyboard.press("1");
  await shows(page, 'details[aria-label="Now"]', /85 of 100/);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+s");
  await page.locator(".ed-unsaved").first().waitFor({ state: "detached" });
  assert.match(
    foeman("run", join(folder, "orc_fight.yaml")),
    /Blood for the orc king[^]*1 of 1 expectations hold/,
  );
});
