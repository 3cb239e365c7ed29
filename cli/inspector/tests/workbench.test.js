import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { foeman, folder, open, picture, program, shows } from "./support.js";

/** Two floors of 40 m by 40 m, one 6 m over the other. */
const FLOORS = [0, 6]
  .map((y) => `v -20 ${y} -20\nv -20 ${y} 20\nv 20 ${y} 20\nv 20 ${y} -20\nf -4 -3 -2 -1\n`)
  .join("");

/** 25 points a metre apart, of which those within `reach` of the target pass. */
const QUERY = `version: 1
query: near
parameters: { reach: 9 }
generate:
  grid: { around: self, half_size: 2, spacing: 1 }
tests:
  - distance: { to: target }
    keep: { max: reach }
    score: { curve: inverse, range: [0, 10] }
  - distance: { to: self }
    score: { range: [0, 100] }
pick: best
`;

/** @param {import("node:test").TestContext} context */
async function serve(context, file = "near.yaml") {
  writeFileSync(join(folder, "floors.obj"), FLOORS);
  writeFileSync(join(folder, file), QUERY);
  const server = spawn(
    program,
    ["inspect", file, "--navmesh", "floors.obj", "--at", "0,0,0", "--set", "target=5,0,0"],
    { cwd: folder, stdio: ["ignore", "pipe", "inherit"] },
  );
  context.after(() => server.kill());
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(line))?.[0];
  assert.ok(address, String(line));
  return { address, server };
}

test("the pick's values are shown, and so are those of the point under the cursor", async (context) => {
  const page = await open(context, (await serve(context)).address);
  await shows(page, ".tally", "25 of 25 points passed, 1 picked");
  await shows(
    page,
    ".item",
    /Picked first at \(2.00, 0.00, 0.00\).*distance:73.000.700.*distance:102.000.020/,
  );
  const [self, target] = await Promise.all(
    ["self", "target"].map((name) => page.getByRole("button", { name, exact: true }).boundingBox()),
  );
  assert.ok(self && target);
  const metre = (target.x - self.x) / 5;
  await page.mouse.move(self.x + self.width / 2 - metre, self.y + self.height / 2 + 2 * metre);
  await shows(page, ".item", /Passed at \(-1.00, 0.00, 2.00\).*distance:76.3[23]/);
});

test("dragging a context gives what `foeman query` gives there", async (context) => {
  const page = await open(context, (await serve(context)).address);
  await page.getByRole("button", { name: "target", exact: true }).hover();
  await page.mouse.down();
  await page.mouse.move(300, 60);
  await page.mouse.up();
  await shows(page, ".item", /Picked first at \(.*, -2.00\)/);
  const flags = (await page.locator(".flags").textContent())?.trim().split(" ") ?? [];
  const [{ position, score }] = JSON.parse(
    foeman("query", "near.yaml", "--navmesh", "floors.obj", "--json", ...flags),
  ).picked;
  await shows(
    page,
    ".item",
    new RegExp(`at \\(${position[0].toFixed(2)}, 0.00, -2.00\\).*total${score.toFixed(3)}`),
  );
});

test("keys move a context, and a parameter changes what is dropped", async (context) => {
  const page = await open(context, (await serve(context)).address);
  await page.getByRole("button", { name: "target", exact: true }).focus();
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await shows(page, ".flags", "target=2,0,0");
  await page.getByLabel("reach").fill("1.1");
  await shows(page, ".tally", "4 of 25 points passed");
  await shows(page, ".tests", "dropped 21");
  await page.getByLabel("Rank of the point").fill("25");
  await shows(page, ".item", "Dropped by distance:7");
});

test("one test can colour the points, and one storey can be shown", async (context) => {
  const page = await open(context, (await serve(context)).address);
  const [level, total] = [await picture(page, 0), await picture(page, 1)];
  await page.getByLabel("distance:10").check();
  await shows(page, ".ramp", "0.00Score of distance:100.03");
  assert.notEqual(await picture(page, 1), total);
  await page.getByLabel("Storey").selectOption({ label: "Storey 2, at 6.0 m" });
  assert.notEqual(await picture(page, 0), level);
});

test("a saved edit redraws, and a broken one shows its error over the last picture", async (context) => {
  const page = await open(context, (await serve(context)).address);
  const before = await picture(page, 1);
  writeFileSync(join(folder, "near.yaml"), QUERY.replace("keep:", "kep:"));
  await shows(page, ".error", /near.yaml:8:5.*kep/s);
  assert.equal(await picture(page, 1), before);
  writeFileSync(join(folder, "draft"), QUERY.replace("half_size: 2", "half_size: 1"));
  renameSync(join(folder, "draft"), join(folder, "near.yaml"));
  await shows(page, ".tally", "9 of 9 points passed");
  assert.equal(await page.locator(".error").textContent(), "");
});

test("names stay text, and the page says when the program has stopped", async (context) => {
  const { address, server } = await serve(context, "<img src=x>.yaml");
  const page = await open(context, address);
  await shows(page, "h1", "<img src=x>.yaml");
  writeFileSync(join(folder, "<img src=x>.yaml"), `${QUERY}"<img src=y>": 1\n`);
  await shows(page, ".error", "<img src=y>");
  assert.equal(await page.locator("img").count(), 0);
  server.kill();
  await shows(page, ".error", "does not answer");
});

test("the server answers only its own page, and serves no file", async (context) => {
  const { address } = await serve(context);
  /** @type {(path: string, headers?: Record<string, string>, body?: string) => Promise<number | undefined>} */
  const status = async (path, headers = {}, body = undefined) => {
    const [response] = await once(
      request(address, { path, headers, method: body ? "POST" : "GET" }).end(body),
      "response",
    );
    response.resume();
    return response.statusCode;
  };
  assert.equal(await status("/"), 200);
  assert.equal(await status("/run", { origin: address.slice(0, -1) }, "{}"), 200);
  assert.equal(await status("/run", {}, "{"), 400);
  for (const origin of ["http://other.test", "null", "http://127.0.0.1:1"])
    assert.equal(await status("/run", { origin }, "{}"), 403);
  assert.equal(await status("/", { host: "other.test" }), 403);
  assert.equal(await status("/revision", { "sec-fetch-site": "cross-site" }), 403);
  for (const path of ["/near.yaml", "/floors.obj", "/../near.yaml", `/${folder}/near.yaml`])
    assert.equal(await status(path), 404);
});
