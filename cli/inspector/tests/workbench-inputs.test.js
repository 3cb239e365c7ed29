// What the workbench keeps of its inputs, and the flags that repeat them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { foeman, folder, open, program, root, shows } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const QUERY = `version: 1
query: near
parameters: { reach: 9, size: 2 }
project: false
generate:
  grid: { around: self, half_size: size, spacing: 1 }
tests:
  - distance: { to: target }
    keep: { max: reach }
    score: { curve: inverse, range: [0, 10] }
`;

/** @type {(context: import("node:test").TestContext, ...words: string[]) => Promise<Page>} */
async function inspect(context, ...words) {
  const server = spawn(program, ["inspect", ...words], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  context.after(() => server.kill());
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = /http:\S+/.exec(String(line))?.[0];
  assert.ok(address, String(line));
  return open(context, address);
}

/** @param {import("node:test").TestContext} context */
function inspectNear(context) {
  writeFileSync(join(folder, "near.yaml"), QUERY);
  return inspect(context, "near.yaml", "--at", "0,0,0", "--set", "target=5,0,0");
}

/** @param {Page} page */
const flagsOf = (page) => page.locator(".flags span").allTextContents();

/**
 * Does something that changes the flags, and waits until it has.
 * @param {Page} page
 * @param {() => Promise<void>} act
 */
async function change(page, act) {
  const before = await page.locator(".flags").textContent();
  await act();
  await page.waitForFunction(
    (old) => document.querySelector(".flags")?.textContent !== old,
    before,
  );
}

const examples = join(root, "examples");
const shipped = readdirSync(examples, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".yaml"))
  .flatMap((file) => readFileSync(join(examples, file), "utf8").split(/^---$/m))
  .filter((text) => /^query:/m.test(text));

test("the flags give the same points and the same pick, for every shipped query", async (context) => {
  const level = ["--level", join(examples, "levels/courtyard.obj")];
  assert.ok(shipped.length >= 12);
  for (const text of shipped) {
    await context.test(/^query: (.*)/m.exec(text)?.[1], async (part) => {
      writeFileSync(join(folder, "shipped.yaml"), text);
      const page = await inspect(part, "shipped.yaml", ...level);
      const compare = async () => {
        const quoted = (await flagsOf(page)).map((flag) => /^(\S+) '?(.*?)'?$/.exec(flag) ?? []);
        const flags = quoted.flatMap((words) => words.slice(1));
        const { picked, items } = JSON.parse(
          foeman("query", "shipped.yaml", ...level, "--json", "--explain", ...flags),
        );
        await shows(
          page,
          ".tally",
          `of ${items.length.toLocaleString("en")} points passed, ${picked.length} picked`,
        );
        if (picked.length === 0) return;
        await shows(page, ".item", "Picked first");
        const shown = /at \((.*?), (.*?), (.*?)\).*total([\d.]+)/.exec(
          (await page.locator(".item").textContent()) ?? "",
        );
        [...picked[0].position, picked[0].score].forEach((exact, at) =>
          assert.ok(
            Math.abs(exact - Number(shown?.[at + 1])) <= (at < 3 ? 0.0051 : 0.00051),
            flags.join(" "),
          ),
        );
      };
      await compare();
      for (const handle of (await page.locator(".handle").all()).slice(0, 2))
        for (const key of ["e", "ArrowLeft"]) await change(page, () => handle.press(key));
      await compare();
    });
  }
});

test("an emptied context is a flag too", async (context) => {
  const page = await inspectNear(context);
  await change(page, () => page.getByLabel("Remove a member of target").click());
  assert.ok((await flagsOf(page)).includes("--set target="));
  const flags = (await flagsOf(page)).flatMap((flag) => flag.split(" "));
  const { picked } = JSON.parse(foeman("query", "near.yaml", "--json", ...flags));
  await shows(page, ".tally", `25 of 25 points passed, ${picked.length} picked`);
});

test("a clicked point stays chosen, and names the limit that it breaks", async (context) => {
  const page = await inspectNear(context);
  await shows(page, ".tally", "25 of 25");
  const [self, target] = await Promise.all(
    ["self", "target"].map((name) => page.getByRole("button", { name, exact: true }).boundingBox()),
  );
  assert.ok(self && target);
  const metre = (target.x - self.x) / 5;
  await page.mouse.click(self.x + self.width / 2 - metre, self.y + self.height / 2 + 2 * metre, {
    delay: 100,
  });
  await page.getByLabel("size").hover();
  await page.getByLabel("size").fill("3");
  await shows(page, ".tally", "49 of 49");
  await shows(page, ".item", "Passed at (-1.00, 0.00, 2.00)");
  await page.getByLabel("reach").fill("4.5");
  await shows(page, ".item", /at \(-1.00, 0.00, 2.00\)It has 6.3[23], and must be at most 4.5\./);
  await page.getByLabel("Rank of the point").fill("1");
  await shows(page, ".item", "Picked first at (3.00, 0.00, 0.00)");
});

test("a reload keeps the inputs, and a parameter that hides the file's default says so", async (context) => {
  const page = await inspectNear(context);
  await change(page, () =>
    page.getByRole("button", { name: "target", exact: true }).press("ArrowLeft"),
  );
  await change(page, () => page.getByLabel("reach").fill("4"));
  await change(page, () => page.getByLabel("seed").fill("7"));
  const flags = await flagsOf(page);
  await page.reload();
  await shows(page, ".override", "file has 9");
  assert.deepEqual(await flagsOf(page), flags);
  assert.equal(await page.getByLabel("seed").inputValue(), "7");
  writeFileSync(join(folder, "near.yaml"), QUERY.replace("reach: 9, size: 2", "reach: 6, size: 1"));
  await shows(page, ".override", "file has 6");
  await shows(page, ".flags", "reach=4 --set size=1");
  await page.getByLabel("Go back to the file's default").click();
  await shows(page, ".flags", "reach=6");
  assert.equal(await page.getByLabel("reach").inputValue(), "6");
  assert.equal(await page.locator(".overridden").count(), 0);
});
