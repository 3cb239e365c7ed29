// Renaming keys and documents. FOEMAN_EVERY_NAME=1 tries every name in the examples.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newErrors, renamed } from "../src/editor/names/rename";
import { namesOf } from "../src/editor/names/uses";
import { moved } from "../src/editor/project/moving";
import { commentsIn } from "../src/editor/yaml/index";
import { foeman, projectOf, root, scratch, textsIn, write } from "./project.js";
import { dice } from "./yaml-styles.js";

const MARK = "zq_";
/** The fields of events that may tell a key's or a document's name. */
const NAMING = ["key", "query", "tree", "squad", "object", "old", "new", "cause"];

test("a renamed key or document leaves every scene's story as it was", () => {
  const folder = join(scratch, "examples");
  cpSync(join(root, "examples"), folder, { recursive: true });
  const texts = textsIn(folder);
  const state = projectOf(texts).getState();
  const names = namesOf(state);
  /** @param {string} scene */
  const story = (scene) => {
    const length = scene.startsWith("horde") ? ["--seconds", "2"] : [];
    const told = foeman("run", join(folder, scene), "--events", "events.jsonl", ...length);
    const events = readFileSync(join(scratch, "events.jsonl"), "utf8");
    const unmarked = new RegExp(`("(?:${NAMING.join("|")})":"[^"]*)${MARK}`, "g");
    return [events.replace(unmarked, "$1"), /\d+ of \d+ expectations/.exec(told)?.[0]].join();
  };
  const declared = names.mentions.flatMap(({ role, things }) =>
    role === "declared" ? things : [],
  );
  assert.ok(declared.length > 100);
  const { pick } = dice("names");
  const sample = process.env.FOEMAN_EVERY_NAME
    ? declared
    : Array.from({ length: 10 }, () => pick(declared));
  /** @type {Map<string, string>} */
  const stories = new Map();
  for (const thing of sample) {
    const name = thing.key ?? thing.document.name;
    const about = `${name} in ${thing.document.path}`;
    if (thing.document.kind === "query" && name === "range") {
      assert.throws(() => renamed(names, thing, "reach"), /fills in a query's `range`/);
      continue;
    }
    const drafts = renamed(names, thing, MARK + name);
    const paths = Object.keys(drafts);
    const scenes = Object.keys(state.scenes).filter((scene) =>
      paths.some((path) => state.scenes[scene]?.includes(path)),
    );
    for (const scene of scenes) if (!stories.has(scene)) stories.set(scene, story(scene));
    write(folder, drafts);
    for (const path of paths) {
      assert.equal(
        drafts[path]?.replaceAll(MARK, "").replace(`\ntag: object.${name}`, ""),
        texts[path],
        about,
      );
      assert.deepEqual(commentsIn(drafts[path] ?? ""), commentsIn(texts[path] ?? ""), about);
    }
    foeman(
      "check",
      "--strict",
      ...(scenes.length > 0 ? scenes : paths).map((path) => join(folder, path)),
    );
    for (const scene of scenes)
      assert.ok(story(scene) === stories.get(scene), `${about} changes ${scene}`);
    write(folder, Object.fromEntries(paths.map((path) => [path, texts[path] ?? ""])));
  }
});

/** `§` stands before each place that names the key `foe`, which is also used in many other senses. */
const MARKED = {
  "a/tree.yaml": `\uFEFFversion: 1
tree: foe # foe
blackboard:
  §foe: { type: actor, shared: true }
  foes: int
  mood: { enum: [foe, calm] }
  word: name
  spot: point
root:
  name: foe
  when: 'has_tag(§foe, ''foe'') and mood != foe and is_set($§foe)'
  restart_on_change: [§foe]
  services: [perceive: eyes, track: { target: §foe }]
  on_end: "mood = foe;\\t§foe = unset"
  sequence:
    - log: foe is $§foe, not $$foe or $foes
    - ability: { run: foe, target: §foe }
    - send_event: { event: foe, value: "foe", to: §foe }
    - send_event: { event: foe, value: §foe }
    - set: { word: foe, mood: foe, §foe: self }
    - move_to: [1, "distance(self, §foe)", 2]
    - condition: >- # foe
        is_set(§foe) and
        sees(§foe)
    - while: { within_range: { target: §foe, range: 2 } }
      clear: [§foe]
    - subtree: helper
      with: { foe: §foe, word: foe }
    - query: { run: near, into: spot }
    - query: { run: bound, into: spot, with: { foe: §foe } }
---
version: 1
tree: helper
arguments: { foe: actor, word: name }
root: { focus: foe }
---
version: 1
tree: ally
blackboard: { §foe: { type: actor, shared: true } }
root: { focus: §foe }
`.replaceAll("\n", "\r\n"),
  "a/eyes.json": `{"version": 1, "mapping": "eyes", "target": "§foe", "rules": [{"on": "seeing", "set": {"§foe": "source"}}]}`,
  "a/queries.yaml": `{ version: 1, query: near, generate: { points: { of: §foe } } }
---
{ version: 1, query: bound, generate: { points: { of: foe } } }
`,
  "a/scene.yaml": `version: 1
scene: a
actors:
  - { name: foe }
  - { name: orc, archetype: child, keys: { §foe: foe } }
script:
  - { at: 1, do: { set_keys: { who: orc, keys: { §foe: foe } } } }
expect:
  - never: { event: key_changed, key: [§foe, foes], value: foe }
---
{ version: 1, archetype: parent, tree: foe }
---
{ version: 1, archetype: child, extends: parent, keys: { §foe: null } }
`,
  "b/scene.yaml": `{ version: 1, scene: b }
---
{ version: 1, tree: foe, blackboard: { foe: { type: actor, shared: true } }, root: { focus: foe } }
`,
};

/** @param {string} mark */
const marked = (mark) =>
  Object.fromEntries(
    Object.entries(MARKED).map(([path, text]) => [path, text.replaceAll("§", mark)]),
  );

/** @param {Record<string, string>} texts @param {string} kind @param {string} name @param {string} [key] */
function renamer(texts, kind, name, key) {
  const project = projectOf(texts);
  const document = project.find(kind, name, "a/tree.yaml");
  assert.ok(document);
  return (/** @type {string} */ to) => ({
    ...texts,
    ...renamed(namesOf(project.getState()), { document, key }, to),
  });
}

test("a key is followed everywhere, and the same word in another sense is left alone", () => {
  write(join(scratch, "marked"), marked(""));
  foeman("check", "marked/a");
  assert.deepEqual(renamer(marked(""), "tree", "foe", "foe")("old_foe"), marked("old_"));
});

test("a name that is bad, taken or would change its meaning is refused", () => {
  const key = renamer(marked(""), "tree", "foe", "foe");
  assert.throws(() => key("two words"), /starts with a letter/);
  assert.throws(() => key("self"), /word of the language/);
  assert.throws(() => key("foes"), /already has `foes`/);
  assert.throws(() => key("calm"), /value of `mood`/);
  assert.throws(() => key("source"), /percept/);
  assert.throws(() => renamer(marked(""), "tree", "foe", "spot")("foe"), /already has/);
  assert.throws(() => renamer(marked(""), "tree", "foe")("helper"), /already has the tree/);
  const broken = { ...marked(""), "a/more.yaml": "a: [" };
  assert.throws(() => renamer(broken, "tree", "foe")("other"), /more.yaml is not valid YAML/);
  const starred = {
    ...marked(""),
    "a/scene.yaml": marked("")["a/scene.yaml"]?.replace("[foe, foes]", "fo*") ?? "",
  };
  assert.throws(() => renamer(starred, "tree", "foe", "foe")("prey"), /pattern `fo\*`/);
});

test("only an error on a line that had none counts against a renaming", () => {
  /** @param {number} line @returns {import("../src/editor/protocol").Problem} */
  const error = (line) => ({
    path: "a",
    from: [line, 1],
    to: [line, 2],
    is_error: true,
    message: "",
    help: null,
  });
  assert.deepEqual(newErrors([error(1)], [error(1), error(1), error(2)]), [error(1), error(2)]);
});

test("a renamed file keeps the paths to it and in it right", () => {
  const state = projectOf(textsIn(join(root, "examples"))).getState();
  const level = moved(state, "levels/courtyard.yaml", "yard.yaml");
  assert.match(level["siege/scene.yaml"] ?? "", /^level: \.\.\/yard\.yaml$/m);
  assert.equal(level["levels/courtyard.yaml"], null);
  assert.match(
    moved(state, "siege/scene.yaml", "s.yaml")["s.yaml"] ?? "",
    /^level: levels\/courtyard\.yaml$/m,
  );
  assert.throws(() => moved(state, "siege/scene.yaml", "../s.yaml"), /inside the project/);
  assert.throws(() => moved(state, "siege/scene.yaml", "siege/Rules.yaml"), /already exists/);
});
