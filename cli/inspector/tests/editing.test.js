// The editor's files, text, forms and names, in the real program.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openEditor } from "./editor.js";
import { textsIn } from "./project.js";
import { foeman, shows } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const project = "cli/template";

/** @param {Page} page @param {string | RegExp} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page @param {string} path */
const openFile = (page, path) =>
  page.locator(".ed-files").getByTitle(path, { exact: true }).click();

/** Puts the caret at the end of the first line that holds a text. @param {Page} page @param {string} hasText */
async function caretAfter(page, hasText) {
  await page.locator(".ed-text .cm-line", { hasText }).first().click();
  await page.keyboard.press("End");
}

/** @param {Page} page @param {string} name */
const field = (page, name) => page.locator(".ed-form").getByRole("combobox", { name, exact: true });

/** @param {Page} page @param {string} name @param {string} text */
async function enter(page, name, text) {
  await field(page, name).first().fill(text);
  await page.keyboard.press("Enter");
}

/** @param {Page} page @param {string} button @param {string} choice */
async function choose(page, button, choice) {
  await page
    .locator(".ed-form")
    .getByRole("button", { name: button, exact: true })
    .first()
    .press("Enter");
  await page.keyboard.type(choice);
  await page.keyboard.press("Enter");
}

/** @param {Page} page */
async function save(page) {
  await shows(page, ".ed-save", /Save \d/);
  await page.keyboard.press("Control+s");
  await shows(page, ".ed-save", "Saved");
}

/** @param {string} folder @param {string} path @param {(text: string) => string} change */
const rewrite = (folder, path, change) =>
  writeFileSync(join(folder, path), change(readFileSync(join(folder, path), "utf8")));

test("opening and saving changes no byte, and typing changes only its own", async (t) => {
  let count = 0;
  const mixed = (/** @type {string} */ text) =>
    `\uFEFF${text.replaceAll("\n", () => (count++ % 3 ? "\r\n" : "\n"))}`.trimEnd();
  const { page, folder } = await openEditor(t, {
    project,
    prepare: (folder) => rewrite(folder, "tree.yaml", mixed),
  });
  const before = textsIn(folder);
  const stamp = () => statSync(join(folder, "scene.yaml"), { bigint: true }).mtimeNs;
  const stamped = stamp();
  for (const path of Object.keys(before)) {
    await openFile(page, path);
    await page.locator(".ed-form input").first().focus();
    await caretAfter(page, "version");
  }
  await page.keyboard.press("Control+s");
  await shows(page, ".ed-notice", "nothing to save");
  await openFile(page, "tree.yaml");
  await caretAfter(page, "intruder: actor");
  await page.keyboard.type(" # é\n# next");
  await save(page);
  const tree = before["tree.yaml"]?.replace(/(intruder: actor)(\r?\n)/, "$1 # é$2  # next$2");
  assert.deepEqual(textsIn(folder), { ...before, "tree.yaml": tree });
  assert.equal(stamp(), stamped);
});

test("a change on disk is taken up, or with a draft is a conflict that is never overwritten", async (t) => {
  const { page, folder } = await openEditor(t, { project });
  const guard = () => textsIn(folder)["guard.yaml"] ?? "";
  await openFile(page, "guard.yaml");
  rewrite(folder, "guard.yaml", (text) => text.replace("radius: 10", "radius: 11"));
  await shows(page, ".ed-text", "radius: 11");
  await enter(page, "radius", "12");
  rewrite(folder, "guard.yaml", (text) => text.replace("radius: 11", "radius: 13"));
  await page.keyboard.press("Control+s");
  await shows(page, ".ed-notice", "Nothing was saved");
  await shows(page, ".ed-conflict", /radius: 12.*radius: 13/);
  assert.match(guard(), /radius: 13/);
  await press(page, "Take theirs");
  await shows(page, ".ed-text", "radius: 13");
  await page.keyboard.press("Control+z");
  await press(page, "Keep mine");
  await save(page);
  assert.match(guard(), /radius: 12/);
  await enter(page, "radius", "14");
  rewrite(folder, "guard.yaml", (text) => `# theirs\n${text}`);
  await press(page, "Keep both");
  await save(page);
  assert.match(guard(), /^# theirs\n[^]*radius: 14/);
});

test("one history undoes and redoes typing, forms, the graph, renames and files", async (t) => {
  const { page, folder } = await openEditor(t, { project });
  const before = textsIn(folder);
  await caretAfter(page, "wait: 0.5");
  await page.keyboard.insertText("5");
  await enter(page, "deviation", "0.1");
  await page.locator(".react-flow__node", { hasText: "0.55" }).click();
  await page.keyboard.press("Delete");
  await press(page, "Blackboard");
  await page.getByRole("button", { name: "Rename mood" }).press("Enter");
  await page.keyboard.type("temper\n");
  await page.locator("dialog").waitFor({ state: "detached" });
  await press(page, "New file or document");
  await page.keyboard.type("rest\n");
  await page.getByRole("button", { name: "Rename senses.yaml" }).press("Enter");
  await page.keyboard.type("more/eyes.yaml\n");
  await page.getByRole("button", { name: "Delete guard.yaml" }).press("Enter");
  await save(page);
  const after = textsIn(folder);
  assert.deepEqual(Object.keys(after).sort(), [
    "more/eyes.yaml",
    "rest.yaml",
    "scene.yaml",
    "tree.yaml",
  ]);
  assert.doesNotMatch(Object.values(after).join(), /mood|wait: (0\.5|\{)/);
  for (const [key, wanted] of /** @type {const} */ ([
    ["Control+z", before],
    ["Control+Shift+z", after],
  ])) {
    for (let step = 0; step < 7; step++) await page.keyboard.press(key);
    await save(page);
    assert.deepEqual(textsIn(folder), wanted);
  }
});

test("hostile names stay text", async (t) => {
  const hostile = "<img src=x onerror=alert(1)>";
  const quoted = JSON.stringify(hostile);
  const text = `version: 1\ntree: ${quoted}\ndescription: ${quoted}\nblackboard: { ${quoted}: int, __proto__: int, constructor: int }\nroot: { name: ${quoted}, subtree: "<b>${hostile}" }\n`;
  const { page } = await openEditor(t, {
    prepare: (folder) => writeFileSync(join(folder, "a&lt;b'.yaml"), text),
  });
  await shows(page, ".ed-files", "a&lt;b'.yaml");
  await shows(page, ".ed-form", hostile);
  await page.locator(".ed-tally").click();
  await shows(page, ".ed-problem", hostile);
  await press(page, "List its uses (Shift+F12)");
  await shows(page, ".ed-use", hostile);
  await press(page, "Rename it (F2)");
  await shows(page, "dialog h2", hostile);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a problem shows in the text, on its field and in a list that leads to it", async (t) => {
  const { page } = await openEditor(t, { project });
  await caretAfter(page, "move_to: last_seen");
  await page.keyboard.type("x");
  await shows(page, ".cm-lintRange-error", "last_seenx");
  await shows(page, '.ed-field[aria-label="target"] .ed-fault', "last_seenx");
  await openFile(page, "scene.yaml");
  await page.locator(".ed-tally").click();
  await page.locator(".ed-problem", { hasText: "last_seenx" }).click();
  await shows(page, ".cm-focused .cm-activeLine", "last_seenx");
  await page.keyboard.press("End");
  for (const key of Array(6).fill("Backspace")) await page.keyboard.press(key);
  await page.keyboard.press("Control+Space");
  await page.getByRole("option", { name: /last_seen/ }).click();
  await shows(page, ".ed-tally", "No problems");
  await shows(page, ".ed-save", "Saved");
});

test("the caret and the graph's selection follow each other", async (t) => {
  const { page } = await openEditor(t, { project });
  await page.locator(".react-flow__node", { hasText: "intruder" }).click();
  await shows(page, ".cm-chosen", "move_to: { target: intruder");
  await caretAfter(page, "patrol:");
  await shows(page, ".ed-form .ed-head", "patrol");
  await shows(page, ".react-flow__node:has([aria-selected=true])", "patrol");
});

test("forms add, reshape and remove, and draw what they score", async (t) => {
  const { page, folder } = await openEditor(t, { project: "examples/siege" });
  await caretAfter(page, "set_speed: run");
  await choose(page, "Add a decorator", "cooldown");
  await enter(page, "cooldown", "3");
  await choose(page, "Write cooldown in another form", "Long");
  await choose(page, "Add a service", "log");
  await enter(page, "text", "go");
  await enter(page, "every", "2");
  await page.getByRole("button", { name: /^surround/ }).click();
  assert.equal(await page.getByRole("img", { name: "The score for each value" }).count(), 3);
  await page.getByRole("button", { name: /^pack/ }).click();
  await shows(page, ".ed-plot", "2.5");
  await enter(page, "optimal max", "lots");
  await shows(page, ".ed-combo", "must be a number");
  await enter(page, "optimal max", "70");
  await shows(page, ".ed-fault", "70 comes before 20");
  await enter(page, "optimal max", "7");
  await shows(page, ".ed-plot", "7");
  await page.getByRole("button", { name: "Remove limit" }).first().press("Enter");
  await choose(page, "Add to scorers", "health");
  // Saving takes what is still being typed.
  await field(page, "range").first().fill("3.5");
  await save(page);
  const texts = textsIn(folder);
  assert.match(
    texts["raider.yaml"] ?? "",
    /set_speed: run\n +cooldown:\s+seconds: 3\n +services:[^]{1,40}log: go[^]{1,20}every: 2/,
  );
  assert.match(
    texts["rules.yaml"] ?? "",
    /role.attacker\n +priority: 2\n.*\n.*optimal_max: 7, .*\n +- health\n +range: 3.5\n/,
  );
});

test("a name shows its uses, and is renamed only if the check agrees", async (t) => {
  const { page, folder } = await openEditor(t, { project });
  await caretAfter(page, "move_to: last_seen");
  await page.keyboard.press("Shift+F12");
  await shows(
    page,
    ".ed-dock",
    /senses.yaml:9.*written.*tree.yaml:7.*declared.*tree.yaml:23.*read/,
  );
  await page.keyboard.press("F2");
  await page.keyboard.type("beat");
  await shows(page, "dialog [role=alert]", "already has");
  await page.keyboard.type("en");
  assert.equal(await page.locator("dialog ins").count(), 3);
  await page.keyboard.press("Enter");
  await save(page);
  assert.match(textsIn(folder)["senses.yaml"] ?? "", /beaten: position/);

  // An alias leads the check to a use that is not written where it stands.
  rewrite(folder, "tree.yaml", (text) =>
    text.replace("log: Must have been the wind.", "{ name: &it beat, patrol: *it }"),
  );
  await caretAfter(page, "&it");
  await caretAfter(page, "beat: route");
  await page.keyboard.press("Home");
  await page.keyboard.press("F2");
  await page.keyboard.type("round\n");
  await shows(page, "dialog [role=alert]", "would cause an error");
  await shows(page, ".ed-save", "Saved");
});

test("an enemy is built in an empty folder, and the page keeps its place over a reload", async (t) => {
  const { page, folder } = await openEditor(t);
  await press(page, "Create an enemy");
  await page.keyboard.type("orc\n");
  await shows(page, ".react-flow__node", "strike");
  await page.getByRole("button", { name: "orc body" }).click();
  await enter(page, "damage", "25");
  assert.ok(!existsSync(join(folder, "orc.yaml")));
  const isHeld = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await isHeld(), true);
  await save(page);
  assert.equal(await isHeld(), false);
  assert.match(foeman("run", join(folder, "orc_fight.yaml")), /1 of 1 expectations hold/);
  await press(page, "Both");
  await page.reload();
  await shows(page, '.ed-top [aria-pressed="true"]', "Both");
  assert.equal(await field(page, "damage").inputValue(), "25");
});

test("the page says when the server is gone, and keeps its drafts", async (t) => {
  const { page } = await openEditor(t, { project });
  await page.route("**/api/*", (route) => route.abort());
  await caretAfter(page, "wait: 0.5");
  await page.keyboard.type("x");
  await shows(page, ".ed-banner", "The server is gone");
  await page.keyboard.press("Control+s");
  await shows(page, ".ed-notice", "Not saved");
  await page.unroute("**/api/*");
  await page.locator(".ed-banner").waitFor({ state: "detached" });
  await shows(page, ".ed-tally", "1 error");
  await save(page);
});
