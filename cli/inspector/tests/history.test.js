// A recording that grows from frames, without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { History } from "../src/editor/play/history";

const PLAN = { floors: [], links: [], walls: [], ground: [] };
const STEP = 100_000;

/** @param {string} name */
const identity = (name) => ({
  identity: { name, team: 1, radius: 0.5, is_agent: true, is_watched: true, sight: null },
});

/** @type {(name: string, text: string) => Record<string, unknown>} */
const key = (name, text) => ({ key: { name, text, position: null } });

/**
 * Two guards of one name. The first walks, counts and speaks in every tick, and the second leaves.
 * @param {number} tick
 * @returns {import("../src/editor/protocol").Frame}
 */
function frame(tick) {
  /** @type {[number, Record<string, unknown>][]} */
  const facts = [[0, key("count", `${tick}`)]];
  if (tick === 0)
    facts.push([0, key("home", "gate")], [0, identity("guard")], [1, identity("guard")]);
  if (tick === 0) facts.push([0, { branch: { tree: 1, running: [0] } }], [0, { unheard_of: 1 }]);
  if (tick === 5) facts.push([1, { gone: null }]);
  return {
    time: tick * STEP,
    is_key: tick === 0,
    trees: [],
    scenery: tick === 0 ? { obstacles: [], closed: ["gate"] } : null,
    moves: [{ who: 0, position: [tick, 0, 0], heading: 0 }],
    facts,
    entries: [{ who: 0, name: "log", text: `said ${tick}`, detail: null }],
  };
}

/** @type {(ticks: number, maxBytes?: number) => History} */
function watch(ticks, maxBytes) {
  const history = new History("yard", PLAN, maxBytes);
  for (let tick = 0; tick < ticks; tick++) history.add(frame(tick));
  return history;
}

test("frames become tracks, and a mind that is looked at keeps up", () => {
  const history = watch(10);
  assert.deepEqual(
    history.actors.map(({ name }) => name),
    ["guard", "guard#2"],
  );
  const guard = history.named("guard");
  assert.ok(guard);
  const mind = history.mindOf(guard);
  history.add(frame(10));
  assert.deepEqual(guard.pose(7)?.position, [7, 0, 0]);
  assert.deepEqual(
    [3, 10].map((tick) => mind.keys.get("count")?.at(tick)?.[0]),
    ["3", "10"],
  );
  assert.equal(history.named("guard#2")?.endTick, 5);
});

test("a long watch forgets its oldest ticks, and keeps all that still holds", () => {
  const history = watch(20_000, 100_000);
  const { firstTick, lastTick, actors, entries } = history;
  const [guard, ...others] = actors;
  assert.ok(guard);
  assert.deepEqual([lastTick, others], [19_999, []]);
  assert.ok(firstTick > 19_000 && firstTick < 19_950, `${firstTick}`);
  assert.equal(entries.length, lastTick - firstTick + 1);
  assert.equal(history.tickAt(history.timeOf(firstTick + 3)), firstTick + 3);
  assert.equal(history.timeOf(firstTick), firstTick * STEP);
  assert.deepEqual(guard.pose(firstTick)?.position, [firstTick, 0, 0]);
  assert.deepEqual(history.scenery.at(firstTick)?.closed, ["gate"]);
  const { keys, branch } = history.mindOf(guard);
  assert.deepEqual(branch.at(firstTick)?.running, [0]);
  assert.equal(keys.get("home")?.at(firstTick)?.[0], "gate");
  assert.equal(keys.get("count")?.at(firstTick)?.[0], `${firstTick}`);
  assert.ok((keys.get("count")?.ticks.length ?? Infinity) <= entries.length + 1);
  assert.equal(guard.poses.samples(Infinity).length, entries.length);
});
