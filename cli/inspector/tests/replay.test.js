// The story of the sample recording is in tests/inspector/yard.rs.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { drawn, foeman, folder, open, picture, root, shows } from "./support.js";

const SAMPLE = join(root, "tests/inspector/data/yard-v1.rec");
const INTRUDER = "</script><img src=x>";

/** @type {(recording: string, name: string, ...flags: string[]) => string} */
function view(recording, name, ...flags) {
  foeman("view", recording, "--out", name, ...flags);
  return pathToFileURL(join(folder, name)).href;
}

const yard = view(SAMPLE, "yard.html");

/** @param {string} title */
const section = (title) => `details[aria-label="${title}"]`;

test("the tree, the abort, the blackboard, the tokens and the scores are those of the moment", async (context) => {
  const page = await open(context, `${yard}#agent=guard&at=1.8`);
  await shows(page, ".tree .running", /^action$/);
  await shows(page, ".tree .aborted", "<b>doze</b>");
  await shows(page, section("Last abort"), "`state` went from calm to fighting");
  await shows(page, `${section("Blackboard")} mark`, "fighting");
  await shows(page, section("Now"), "1 free of 2, held by guard");
  await shows(page, `${section("Last action scores")} mark`, "lunge");
  await shows(page, section("Knows"), "sight now");
  await page.keyboard.press("Shift+ArrowLeft");
  await shows(page, ".tree .running", "<b>doze</b>");
  await shows(page, `${section("Last abort")}.empty`, "Last abort");
  assert.equal(await page.locator("mark").count(), 0);
});

test("stimuli, threat and cooldowns are told", async (context) => {
  const page = await open(context, `${yard}#agent=guard&at=3.7`);
  await shows(page, `${section("Stimuli and reactions")} .entry`, /^2.50 s.*started parry/s);
  await shows(page, `${section("Stimuli and reactions")} .entry`, /^3.50 s.*parry: .*cool/s);
  await shows(page, section("Threat"), "tops the table");
  await shows(page, section("Cooldowns"), /parryreaction\d.\d\d s left/);
  await shows(page, section("Now"), "70 of 100");
});

test("keys step, jump between marks, choose agents and play", async (context) => {
  const page = await open(context, yard);
  const steps = {
    ArrowRight: "0.10",
    ".": "1.50",
    "Shift+ArrowRight": "2.50",
    End: "6.00",
    ",": "5.50",
    ArrowLeft: "5.40",
  };
  for (const [key, time] of Object.entries(steps)) {
    await page.keyboard.press(key);
    await shows(page, ".clock", `${time} s`);
  }
  await page.keyboard.press(" ");
  await shows(page, ".clock", "6.00 s");
  await shows(page, section("Now"), "dead");
  await page.keyboard.press("]");
  await shows(page, section("Now"), "not in the world");
  await page.waitForURL(/#agent=guard%232&at=6.00/);
  await page.keyboard.press("?");
  await shows(page, "dialog[open]", "Play or pause");
});

test("events are filtered and searched, and lead to their tick", async (context) => {
  const page = await open(context, yard);
  await page.keyboard.press("/");
  await page.keyboard.type("HEAD blow");
  await drawn(page);
  assert.deepEqual(await page.locator(".rows > div").allTextContents(), [
    "3.60 shita blow to the head",
  ]);
  await page.keyboard.press("Enter");
  await shows(page, ".clock", "3.60 s");
  await page.getByLabel("Search events").fill("");
  await page.getByLabel("Kind of event").selectOption("noise");
  await page.getByLabel("This agent").uncheck();
  await page.locator(".rows > div", { hasText: "loudness" }).click();
  await shows(page, ".clock", "0.50 s");
  await shows(page, section("Now"), "(30.00, 0.00, 0.00)");
});

test("the last query is drawn and explained", async (context) => {
  const page = await open(context, `${yard}#agent=guard&at=2`);
  const before = await picture(page, 1);
  await page.keyboard.press("q");
  await shows(page, ".tally", "15 of 25 points passed, 1 picked");
  await shows(page, ".item", /Picked first at \(2.00, 0.20, 0.00\).*4.000.600/);
  assert.notEqual(await picture(page, 1), before);
});

test("each layer draws something, and the map pans and zooms", async (context) => {
  const page = await open(context, yard);
  const moments = {
    Noises: 0.6,
    Sight: 1.8,
    Targets: 1.8,
    Claims: 1.8,
    Tokens: 1.8,
    Labels: 1.8,
    Paths: 5,
  };
  for (const [layer, time] of Object.entries(moments)) {
    await page.getByLabel("Time", { exact: true }).fill(`${time * 10}`);
    const before = await picture(page, 1);
    await page.getByLabel(layer, { exact: true }).uncheck();
    assert.notEqual(await picture(page, 1), before, layer);
  }
  const fitted = await picture(page, 0);
  for (const key of ["d", "+"]) {
    await page.keyboard.press(key);
    assert.notEqual(await picture(page, 0), fitted, key);
    await page.keyboard.press("0");
    assert.equal(await picture(page, 0), fitted);
  }
});

test("a click on a lane or on the map chooses an actor, whose name stays text", async (context) => {
  const page = await open(context, `${yard}#agent=guard&at=2`);
  await shows(page, "h1", "<i>Yard</i>");
  await shows(page, section("Blackboard"), INTRUDER);
  await page.getByLabel("Follow").check();
  await drawn(page);
  await page.getByLabel("Follow").uncheck();
  await page.getByLabel("Lanes").click({ position: { x: 20, y: 70 } });
  await shows(page, section("Now"), "(6.00, 0.00, 0.00)");
  assert.equal(await page.locator("img, .tree b b, h1 i").count(), 0);
  await page.getByLabel("Map", { exact: true }).click();
  await shows(page, section("Now"), "(0.00, 0.00, 0.00)");
});

test("a part of a recording begins with all that was true, and a cut one says so", async (context) => {
  const part = await open(context, view(SAMPLE, "part.html", "--from", "3.8"));
  await shows(part, ".clock", "3.80 s");
  await shows(part, section("Now"), "70 of 100");
  await shows(part, ".tree .running", "fight");
  const bytes = readFileSync(SAMPLE);
  writeFileSync(join(folder, "cut.rec"), bytes.subarray(0, (bytes.length * 2) / 3));
  await shows(await open(context, view("cut.rec", "cut.html")), ".warning", "cut off after");
});

test("the siege scene can be scrubbed from end to end for every actor", async (context) => {
  foeman("run", join(root, "examples/siege/scene.yaml"), "--record", "siege.rec");
  const page = await open(context, view("siege.rec", "siege.html"));
  const [slider, seen] = [page.getByLabel("Time", { exact: true }), new Set()];
  const [last, count] = [
    Number(await slider.getAttribute("max")),
    await page.locator(".left option").count(),
  ];
  for (let step = 0; step <= count; step++) {
    await slider.fill(`${Math.round((last * step) / count)}`);
    await page.keyboard.press("]");
    seen.add(await picture(page, 1));
  }
  assert.ok(count >= 10);
  assert.equal(seen.size, count + 1);
});

test("a squad's jobs, cover and influence are shown", async (context) => {
  foeman("run", join(root, "examples/squad/scene.yaml"), "--record", "squad.rec");
  const page = await open(context, `${view("squad.rec", "squad.html")}#agent=sergeant&at=22`);
  await shows(page, section("Now"), /alpha, led by sergeant: 4 alive.*job\..*peek point/s);
  const withDanger = await picture(page, 1);
  await page.getByLabel("Influence").uncheck();
  assert.notEqual(await picture(page, 1), withDanger);
});

test("a point that another had claimed is told from the pick", async (context) => {
  foeman("run", join(root, "cli/tests/data/rivals.yaml"), "--record", "rivals.rec");
  const page = await open(context, `${view("rivals.rec", "rivals.html")}#agent=rival_2&at=1`);
  await page.keyboard.press("q");
  await shows(page, ".tally", "1 claimed by others");
  await shows(page, ".item", /Picked first.*distance:\d+0\.71/);
  await page.getByLabel("Rank of the point").fill("2");
  await shows(page, ".item", /Claimed by another.*distance:\d+0\.32/);
});

test("the map shows the level as it stood at that moment", async (context) => {
  foeman("run", join(root, "examples/breach/scene.yaml"), "--record", "breach.rec");
  const page = await open(context, view("breach.rec", "breach.html"));
  const slider = page.getByLabel("Time", { exact: true });
  const ticksInASecond = Number(await slider.getAttribute("max")) / 30;
  const pictures = [];
  // The wall falls at 10 s, and the terrace comes at 17 s.
  for (const second of [5, 14, 25, 8]) {
    await slider.fill(`${Math.round(second * ticksInASecond)}`);
    pictures.push(await picture(page, 0));
  }
  assert.equal(new Set(pictures).size, 3);
  assert.equal(pictures[3], pictures[0]);
});

test("a link leads to its moment, and says what it could not follow", async (context) => {
  const page = await open(context, yard);
  const links = [
    ["agent=guard&at=0:02.5", "2.50", ""],
    ["at=1.5s", "1.50", ""],
    ["agent=<b>gard&at=2", "2.00", "No actor is named “<b>gard”, so this is guard."],
    ["at=soon", "0.00", "“soon” is no time"],
    ["at=1:02.5", "6.00", "runs from 0.00 s to 6.00 s, and has no 62.50 s"],
    ["at=-3", "0.00", "“-3” is no time"],
    ["at=3&tab=mind", "3.00", "There is no tab “mind”"],
    ["time=3", "0.00", "but no “time”"],
    ["at=6.00&tab=query", "6.00", ""],
  ];
  for (const [link, time, fault] of links) {
    await page.goto(`${yard}#${link}`);
    await shows(page, ".clock", `${time} s`);
    if (fault) await shows(page, ".link-notice", fault);
    else await page.locator(".link-notice").waitFor({ state: "hidden" });
  }
  const part = view(SAMPLE, "late.html", "--from", "3.8");
  await shows(await open(context, `${part}#at=1`), ".link-notice", "from 3.80 s to 6.00 s");
});

test("the keys go on working after a control has been used", async (context) => {
  const page = await open(context, `${yard}#agent=guard&at=1`);
  for (const [at, name] of ["Agent", "Speed", "Kind of event"].entries()) {
    const list = page.getByRole("combobox", { name });
    const chosen = await list.inputValue();
    await list.focus();
    await page.keyboard.press("ArrowRight");
    await shows(page, ".clock", `1.${at + 1}0 s`);
    assert.equal(await list.inputValue(), chosen);
  }
  await page.getByLabel("Sight").click();
  await page.keyboard.press(" ");
  await shows(page, ".clock", "6.00 s");
  assert.equal(await page.getByLabel("Sight").isChecked(), false);
});

const TOWER = `v -10 0 -6\nv -10 0 6\nv 14 0 6\nv 14 0 -6\nf 1 2 3 4
v -10 4 -6\nv -10 4 6\nv 0 4 6\nv 0 4 -6\nf 5 6 7 8
v 0 4 -6\nv 0 4 -2\nv 10 0 -2\nv 10 0 -6\nf 9 10 11 12`;
const CLIMB = `{ version: 1, scene: climb, level: tower.yaml, seconds: 15, actors: [
  { name: climber, at: [-5, 0, 3], plan: [{ run_to: [-5, 4, 3] }] } ] }`;

test("following an actor shows the storey that it is on", async (context) => {
  writeFileSync(join(folder, "tower.obj"), TOWER);
  writeFileSync(join(folder, "tower.yaml"), "{ version: 1, level: tower, geometry: tower.obj }");
  writeFileSync(join(folder, "climb.yaml"), CLIMB);
  foeman("run", "climb.yaml", "--record", "climb.rec");
  const page = await open(context, view("climb.rec", "climb.html"));
  const storey = page.getByLabel("Storey");
  await page.getByLabel("Follow").check();
  const underTheRoof = await picture(page, 0);
  await storey.selectOption("all");
  assert.notEqual(await picture(page, 0), underTheRoof);
  await storey.selectOption("0");
  assert.equal(await picture(page, 0), underTheRoof);
  await page.keyboard.press("End");
  await shows(page, section("Now"), /\(-\d\.\d\d, 4\.\d\d, /);
  assert.equal(await storey.inputValue(), "1");
});

test("no label on the map overlaps another, or runs off it", async (context) => {
  const scene = join(root, "examples/factions/scene.yaml");
  foeman("run", scene, "--record", "factions.rec");
  const page = await open(context, view("factions.rec", "factions.html"));
  await page.setViewportSize({ width: 1100, height: 700 });
  await drawn(page);
  const { texts, faults } = await page.evaluate(async () => {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("[aria-label=Map]"));
    const slider = /** @type {HTMLInputElement} */ (document.querySelector("[type=range]"));
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const found = { texts: 0, faults: /** @type {string[]} */ ([]) };
    /** @type {{ x: number, y: number, right: number }[]} */
    let written = [];
    pen.reset = () => void (written = []);
    pen.fillText = (text, x, y) => {
      const right = x + pen.measureText(text).width;
      const isOff = x < 0 || y < 5 || right > canvas.width || y > canvas.height - 5;
      if (
        isOff ||
        written.some((old) => x < old.right && right > old.x && Math.abs(y - old.y) < 12)
      )
        found.faults.push(text);
      found.texts++;
      written.push({ x, y, right });
    };
    for (let step = 0; step < 30; step++) {
      slider.valueAsNumber = Math.round((Number(slider.max) * step) / 30);
      slider.dispatchEvent(new Event("input"));
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: step < 15 ? "]" : "-" }));
      await new Promise(requestAnimationFrame);
    }
    return found;
  });
  assert.ok(texts > 200, `${texts}`);
  assert.deepEqual(faults, []);
});
