// The graph of a tree, driven in Chromium as a designer would.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { openEditor } from "./editor.js";
import { drawn, foeman, shows } from "./support.js";

const GUARD = `version: 1
tree: guard
blackboard:
  foe: actor
  mood: { enum: [calm, angry], default: calm }
root:
  selector:
    # Fighting comes first.
    - name: fight
      when: is_set(foe)
      sequence:
        - move_to: foe # close in
        - log: 'hit'

    - name: rest
      sequence: [wait: 1, idle]
`;

/**
 * Opens the first tree of a file, in a project of its own.
 * @param {import("node:test").TestContext} test
 * @param {string} text
 * @param {Record<string, string>} others
 */
async function openTree(test, text, others = {}, name = "guard.yaml") {
  const { page, folder } = await openEditor(test, {
    prepare(folder) {
      for (const [path, content] of Object.entries({ [name]: text, ...others }))
        writeFileSync(join(folder, path), content);
    },
  });
  await page.locator(`.ed-pick[title="${name}"]`).click();
  await page.locator(".graph-card").first().waitFor();
  await page.locator(".graph-surface").focus();
  /** @param {string} name */
  const card = (name) => page.getByRole("treeitem", { name, exact: true });
  return {
    page,
    folder,
    card,
    /** @param {string} name */
    choose: (name) => card(name).locator(".graph-head b").click(),
    /** @param {string[]} keys */
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Presses a command's key, and answers its question. @param {string} key @param {string} typed */
    async ask(key, typed) {
      await page.keyboard.press(key);
      await page.locator(".graph-question input").fill(typed);
      await page.keyboard.press("Enter");
      await page.locator(".graph-question").waitFor({ state: "detached" });
    },
    /** Saves, and gives the file's text. */
    async saved() {
      await page.keyboard.press("Control+s");
      await page.locator(".ed-unsaved").first().waitFor({ state: "detached" });
      return readFileSync(join(folder, name), "utf8");
    },
    chosen: () => page.locator(".graph-card[aria-selected=true]").getAttribute("aria-label"),
  };
}

test("a tree is built from nothing by the keys alone, and each step is undone", async (t) => {
  const start = "version: 1\ntree: guard\nblackboard: { foe: actor }\nroot:\n";
  const { ask, press, saved, folder } = await openTree(t, start);
  await ask("a", "sel");
  await ask("v", "track: { target: foe }");
  await ask("a", "seq");
  await ask("d", "when: is_set(foe)");
  await ask("n", "chase");
  await ask("a", "move to");
  await ask("s", "wait: 0.5");
  await press("ArrowLeft");
  await ask("s", "idle");
  assert.equal(
    await saved(),
    `${start}  services:
    - track: { target: foe }
  selector:
    - name: chase
      when: is_set(foe)
      sequence:
        - move_to: foe
        - wait: 0.5
    - idle
`,
  );
  assert.match(foeman("check", folder), /sound/);
  await press(...Array(8).fill("Control+z"));
  assert.equal(await saved(), start);
});

test("the selection is in step with the text both ways", async (t) => {
  const { page, choose, chosen, press } = await openTree(t, GUARD);
  await page.locator(".cm-line", { hasText: "close in" }).click();
  await page.locator(".graph-card[aria-selected=true]", { hasText: "move_to" }).waitFor();
  await page.locator(".cm-line", { hasText: "is_set" }).click();
  await shows(page, ".graph-row.is-chosen", "when");
  await choose("log hit");
  await shows(page, ".cm-activeLine", "log: 'hit'");
  const walk = [];
  for (const key of ["ArrowDown", "ArrowLeft", "ArrowUp", "ArrowRight", "Home"]) {
    await press(key);
    walk.push(await chosen());
  }
  assert.deepEqual(walk, ["wait 1", "rest sequence", "fight sequence", "move_to foe", "selector"]);
});

test("a card is dragged with its comments, and Escape lets it go back", async (t) => {
  const text = `\uFEFF${GUARD.replaceAll("\n", "\r\n")}`;
  const { page, card, saved, press } = await openTree(t, text);
  /** @param {string} from @param {string} to @param {number} share How far down the target. */
  async function carry(from, to, share) {
    await card(from).locator(".graph-head b").hover();
    await page.mouse.down();
    const box = await card(to).boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + 30, box.y + box.height * share, { steps: 6 });
  }
  await carry("move_to foe", "rest sequence", 0.5);
  await page.locator(".graph-drop.is-inside").waitFor();
  await press("Escape");
  await page.mouse.up();
  assert.equal(await saved(), text);
  await carry("fight sequence", "log hit", 0.9);
  await page.locator(".graph-carried").waitFor();
  assert.equal(await page.locator(".graph-drop").count(), 0);
  await page.mouse.up();
  await carry("move_to foe", "idle", 0.1);
  await page.locator(".graph-drop.is-before").waitFor({ state: "attached" });
  await page.mouse.up();
  const line = "        - move_to: foe # close in\r\n";
  const block = `\r\n        - wait: 1\r\n${line}        - idle`;
  assert.equal(await saved(), text.replace(line, "").replace(" [wait: 1, idle]", block));
});

test("nodes are moved, copied, wrapped, disabled and deleted", async (t) => {
  const { page, choose, press, ask, saved, folder } = await openTree(t, GUARD);
  await choose("move_to foe");
  await press("Control+x", "Control+v", "Alt+ArrowLeft", "Control+d", "Alt+ArrowDown", "x");
  await choose("log hit");
  await ask("w", "race");
  await ask("k", "parallel");
  await page.locator(".graph-row", { hasText: "is_set" }).click();
  await press("Control+x");
  await choose("rest sequence");
  await press("Control+v");
  await choose("idle");
  await page.locator(".graph-card[aria-selected=true]").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete" }).click();
  assert.equal(
    (await saved()).split("selector:\n")[1],
    `    # Fighting comes first.
    - name: fight
      sequence:
        - parallel:
            - log: 'hit'

    - move_to: foe # close in

    - name: rest
      when: is_set(foe)
      sequence: [wait: 1]

    - move_to: foe # close in
      disabled: true
`,
  );
  assert.equal(foeman("show", join(folder, "guard.yaml")).split("─ move_to").length, 2);
});

for (const [name, text] of /** @type {const} */ ([
  ["guard.yaml", GUARD],
  ["guard.json", JSON.stringify(parse(GUARD), null, 2)],
]))
  test(`a branch of ${name} is extracted, stepped into and left`, async (t) => {
    const { page, choose, press, ask, saved, chosen, folder } = await openTree(t, text, {}, name);
    await choose("fight sequence");
    await ask("e", "fighting");
    await press("Enter");
    await shows(page, ".graph-trail", "guardfighting");
    await press("ArrowRight");
    assert.equal(await chosen(), "move_to foe");
    await press("Shift+Enter");
    await shows(page, ".graph-trail", /^guard$/);
    assert.equal(await chosen(), "fight subtree fighting foe: foe");
    assert.match(await saved(), /fighting/);
    assert.match(foeman("check", folder), /sound/);
  });

test("folds follow their nodes, and a search opens them", async (t) => {
  const { page, card, choose, press, ask, chosen } = await openTree(t, GUARD);
  await choose("rest sequence");
  await press("Space");
  await card("idle").waitFor({ state: "detached" });
  await ask("Shift+S", "fail");
  assert.equal(await card("rest sequence").getAttribute("aria-expanded"), "false");
  await press("/");
  await page.keyboard.type("idle");
  await card("idle").waitFor();
  await page.getByLabel("Search the tree").fill("sequence");
  await press("Enter");
  await shows(page, ".graph-search output", "2 of 2");
  await press("Escape", "ArrowUp");
  assert.equal(await chosen(), "fail");
  await press("?");
  await shows(page, ".graph-help", "Extract a subtree");
});

test("problems show on their cards, and broken text leaves the last graph to look at", async (t) => {
  const { page, card, choose, press } = await openTree(t, GUARD.replace("(foe)", "(fo)"));
  await card("fight sequence").locator(".graph-row.has-error[title*='unknown key']").waitFor();
  await page.locator(".cm-line", { hasText: "log:" }).click();
  await press("End", "Backspace");
  await shows(page, ".graph-note", "last good graph");
  await choose("idle");
  await press("Delete", "a");
  assert.equal(await page.locator(".graph-card, .graph-question").count(), 7);
  await press("Control+z");
  await page.locator(".graph-note").waitFor({ state: "detached" });
});

test("a game's own nodes are in the palette, and a switch takes its key's values", async (t) => {
  const declare = [
    { name: "game.howl", category: "task", description: "Bays at the <b>moon</b>." },
    { name: "game.quietly", category: "decorator" },
    { name: "game.vote", category: "composite" },
  ];
  const nodes = JSON.stringify({ version: 1, nodes: "game", declare });
  const { page, choose, ask, press, saved, folder } = await openTree(t, GUARD, {
    "game.json": nodes,
  });
  await choose("log hit");
  await ask("s", "switch: { key: mood, cases: {} }");
  await press("a");
  await page.keyboard.type("moon");
  await shows(page, ".graph-about", "<b>moon</b>");
  await press("Enter");
  await ask("d", "quiet");
  await press("Shift+ArrowDown", "Control+d");
  await ask("w", "vote");
  await page.getByRole("treeitem", { name: "Add default" }).click();
  await page.getByRole("option", { name: /^fail/ }).click();
  const { root } = parse(await saved());
  const howl = { "game.quietly": true, do: "game.howl" };
  assert.deepEqual(root.selector[0].sequence[2].switch, {
    key: "mood",
    cases: { calm: howl, angry: { "game.vote": [howl] } },
    default: "fail",
  });
  assert.match(foeman("check", folder), /sound/);
});

test("of 500 nodes only those in view are drawn, and the last can be reached", async (t) => {
  const branch = (/** @type {number} */ at) =>
    `    - cooldown: 1\n      sequence:\n${[...Array(9).keys()].map((step) => `        - log: step ${at}.${step}\n`).join("")}`;
  const text = `version: 1\ntree: guard\nroot:\n  selector:\n${[...Array(50).keys()].map(branch).join("")}`;
  const { page, card, press, saved } = await openTree(t, text);
  // A card that is held at the edge scrolls the view, well past its own place.
  await card("log step 0.0").hover();
  await page.mouse.down();
  const view = await page.locator(".graph-surface").boundingBox();
  assert.ok(view);
  await page.mouse.move(view.x + 200, view.y + view.height - 4, { steps: 4 });
  await card("log step 4.8").waitFor();
  await press("Escape");
  await page.mouse.up();
  await page.getByLabel("Search the tree").fill("49.8");
  await press("Escape", "Alt+ArrowUp");
  await card("log step 49.8").waitFor();
  await drawn(page);
  assert.ok((await page.locator(".graph-card").count()) < 80);
  assert.match(await saved(), /49\.8\n {8}- log: step 49\.7\n$/);
});

test("the cards that the chosen agent runs are lit", async (t) => {
  const text = `version: 1
tree: guard
root:
  selector:
    - if: false
      do: succeed
    - name: outer
      do:
        name: rest
        sequence:
          - log: yawns
          - idle
`;
  const { page } = await openTree(t, text, {
    "yard.obj": "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4",
    "others.yaml": `{ version: 1, level: yard, geometry: yard.obj }`,
    "sentry.yaml": "{ version: 1, archetype: sentry, tree: guard }",
    "scene.yaml": `{ version: 1, scene: watch, level: others.yaml, seconds: 600,
      actors: [{ name: sentry, archetype: sentry, at: [0, 0, 0] }] }`,
  });
  await page.getByRole("group", { name: "Mode" }).getByRole("button", { name: "Both" }).click();
  await page.getByRole("combobox", { name: "Agent" }).selectOption({ label: "sentry" });
  await page.getByLabel("Follow sentry").check();
  await shows(page, ".graph-card.is-running", "idle");
  await page.getByRole("button", { name: "Fit the tree" }).click();
  await shows(page, ".graph-card.is-running", "selector");
  assert.deepEqual(await page.locator(".graph-card.is-running .graph-head b").allTextContents(), [
    "selector",
    "outer",
    "rest",
    "idle",
  ]);
});
