// The editor's store, starters, completion and plots, without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bandGraph, BANDS, scoreGraph } from "../src/editor/forms/scoring";
import { withDocument, withEnemy } from "../src/editor/project/starters";
import { KINDS } from "../src/editor/schema/source";
import { suggestAt } from "../src/editor/text/assist";
import { edited, exactOffset, offsetOfPlace, shown, shownOffset } from "../src/editor/text/exact";
import { foeman, projectOf, root, scratch, textsIn, write } from "./project.js";

/** A project whose one file has been edited, saved, and then changed on disk. @param {string} theirs */
function savedThen(theirs) {
  const project = projectOf({ f: "a\nb\nc\nd\n" });
  project.change("Edit", { f: "A\nb\nc\nd\n" });
  project.saved(project.getState().drafts, { f: "2" });
  project.takeUp([{ path: "f", revision: "3", text: theirs }], []);
  return project;
}

/** @param {import("../src/editor/project/store").Project} project */
const seen = (project) => [
  project.getState().texts.get("f"),
  project.getState().conflicts.has("f"),
];

test("undo and redo keep a change that came from disk", () => {
  const project = savedThen("A\nb\nc\nD\n");
  project.travel("undo");
  assert.deepEqual(seen(project), ["a\nb\nc\nD\n", false]);
  project.travel("redo");
  assert.deepEqual(project.getState().drafts, {});
});

test("an undo that meets a change from disk is a conflict, and so is undoing its settling", () => {
  const project = savedThen("X\nb\nc\nd\n");
  project.travel("undo");
  assert.deepEqual(seen(project), ["a\nb\nc\nd\n", true]);
  for (const keep of /** @type {const} */ (["mine", "theirs"])) {
    project.settle("f", keep);
    const settled = seen(project);
    assert.deepEqual(settled, [`${keep === "mine" ? "a" : "X"}\nb\nc\nd\n`, false]);
    project.travel("undo");
    assert.deepEqual(seen(project), ["a\nb\nc\nd\n", true]);
    project.travel("redo");
    assert.deepEqual(seen(project), settled);
    project.travel("undo");
  }
});

test("a draft of a file that is deleted on disk is a conflict", () => {
  const project = projectOf({ f: "a\n" });
  project.change("Edit", { f: "b\n" });
  project.takeUp([], ["f"]);
  assert.deepEqual(seen(project), ["b\n", true]);
});

test("offsets and edits keep to the exact text", () => {
  const exact = "\uFEFFa\r\n😀b\nc\r\n";
  for (let offset = 0; offset <= shown(exact).length; offset++)
    assert.equal(shownOffset(exact, exactOffset(exact, offset)), offset);
  assert.equal(exact[offsetOfPlace(exact, 2, 2)], "b");
  const breaks = [1, 5].map((at) => ({ from: at, to: at, insert: "\nx" }));
  assert.equal(edited(exact, breaks), "\uFEFFa\r\nx\r\n😀b\nx\nc\r\n");
});

test("every starter passes the check, as YAML, as JSON and in a shared file", () => {
  const shared = projectOf({});
  for (const kind of KINDS) {
    for (const ending of ["yaml", "json"])
      write(
        join(scratch, "new", kind, ending),
        withDocument(projectOf({}).getState(), kind, "it", `it.${ending}`),
      );
    shared.change("New", withDocument(shared.getState(), kind, "it", "all.yaml"));
  }
  assert.equal(shared.getState().documents.length, KINDS.length);
  write(join(scratch, "new/all"), shared.getState().drafts);
  for (const folder of ["all", ...KINDS.flatMap((kind) => [`${kind}/yaml`, `${kind}/json`])])
    foeman("check", "--strict", `new/${folder}`);
});

test("a new enemy fights", () => {
  write(join(scratch, "enemy"), withEnemy(projectOf({}).getState(), "orc", "orc.yaml"));
  foeman("check", "--strict", "enemy");
  assert.match(foeman("run", "enemy/orc_fight.yaml"), /1 of 1 expectations hold/);
});

test("completion offers what fits the place", () => {
  const texts = textsIn(join(root, "cli/template"));
  /** @param {string} path @param {string} old @param {string} typed `|` is the caret. */
  const offered = (path, old, typed) => {
    const marked = (texts[path] ?? "").replace(old, typed);
    const [text, at] = [marked.replace("|", ""), marked.indexOf("|")];
    const state = projectOf({ ...texts, [path]: text }).getState();
    return suggestAt(state, path, text, at, at).map((one) => one.text ?? one.label);
  };
  /** @param {string[]} found @param {string[]} wanted */
  const has = (found, ...wanted) =>
    assert.deepEqual(
      wanted.filter((one) => !found.includes(one)),
      [],
    );
  has(offered("tree.yaml", "- wait: 2", "- |"), "idle", "move_to: ", "cooldown: ");
  has(offered("tree.yaml", "mood == searching", "mood == |"), "searching", "intruder");
  has(offered("senses.yaml", "intruder: source", "|"), "intruder: ", "last_seen: ");
  has(offered("senses.yaml", "mood: chasing", "mood: |"), "calm");
  has(offered("scene.yaml", "key: mood", "key: |"), "mood");
  has(offered("guard.yaml", "senses:", "|\nsenses:"), "movement: ");
  assert.deepEqual(offered("tree.yaml", "within: 1.5", "within: 1, |"), [
    "edges: ",
    "arrive_facing: ",
    "approach: ",
    "quick: ",
  ]);
  assert.deepEqual(offered("tree.yaml", "perceive: guard_senses", "perceive: |"), ["guard_senses"]);
  assert.deepEqual(offered("scene.yaml", "archetype: guard", "archetype: |"), ["guard"]);
  assert.deepEqual(offered("tree.yaml", "- wait: 2", "- wait: 2 # |"), []);
});

test("a plotted score is the one that the query gives", () => {
  const curves = [
    "linear",
    "inverse",
    "square",
    "sqrt",
    "smoothstep",
    "sine",
    "constant",
    [
      [0.2, 1],
      [0.5, 0.1],
      [0.9, "peak"],
    ],
  ];
  const scores = curves.flatMap((curve) => [
    { curve, range: [1, "far"] },
    { curve, range: [1, 6], ideal: 2, weight: -2 },
  ]);
  const parameters = { far: 5, peak: 0.7 };
  const generate = { grid: { half_size: 5, spacing: 2 } };
  for (const score of scores) {
    const query = {
      version: 1,
      query: "q",
      parameters,
      generate,
      project: false,
      tests: [{ distance: { to: "self" }, score }],
      pick: "all",
    };
    write(scratch, { "q.json": JSON.stringify(query) });
    const { picked } = JSON.parse(foeman("query", "q.json", "--at", "0,0,0", "--json"));
    const graph = scoreGraph(score, parameters);
    assert.ok(typeof graph === "object" && picked.length > 20);
    for (const { position, score: given } of picked)
      assert.ok(
        Math.abs(graph.at(Math.hypot(...position)) / graph.top - given) < 1e-3,
        JSON.stringify(score),
      );
  }
});

test("a plotted band has the library's corners", () => {
  for (const [scorer, corners] of BANDS) {
    const source = readFileSync(join(root, `combat/src/scorers/${scorer}.rs`), "utf8");
    const written = /band = (.*);/
      .exec(source)?.[1]
      ?.replaceAll("f32::MAX", "3.4028234663852886e38");
    assert.deepEqual(JSON.parse(written ?? ""), corners);
  }
  const band = bandGraph("distance", { optimal_min: 4, max: 8, exponent: 2, clamp_to_zero: false });
  assert.deepEqual(
    [0, 2, 4, 6, 9].map((x) => band?.at(x)),
    [0.01, 0.25, 1, 0.25, 0.01],
  );
  assert.equal(bandGraph("distance", { min: 3, max: 1 }), undefined);
});
