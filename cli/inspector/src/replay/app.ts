import type { Plan } from "../data/format";
import { unpack } from "../data/pieces";
import { Recording } from "../data/recording";
import { el, muted, oncePerFrame, select } from "../dom";
import { QueryView } from "../query/view";
import { bindShortcuts } from "../shortcuts";
import { count, seconds } from "../words";
import { latestEntries } from "./agent/section";
import { treeView } from "./agent/tree";
import { Cursor } from "./cursor";
import { EventList } from "./events";
import { Scene } from "./map/scene";
import { sidePanel } from "./side";
import { Timeline } from "./timeline/timeline";

/** The page of `foeman view`. */
export async function startReplay(): Promise<void> {
  const [recording, plan] = await Promise.all([Recording.open(), unpack<Plan>("plan")]);
  const { actors, index } = recording;
  const changed = oncePerFrame(() => {
    cursor.advance();
    // The map draws the query that the panel has taken up.
    if (cursor.tab === "query") side.update();
    for (const part of [scene, events, timeline, tree, abort, side]) part.update();
    chooser.value = `${cursor.actor?.who}`;
  });
  const cursor = new Cursor(recording, changed);
  const query = new QueryView(changed);
  const [scene, timeline, events] = [
    new Scene(plan, cursor, query),
    new Timeline(cursor),
    new EventList(cursor),
  ];
  const [tree, abort, side] = [
    treeView(cursor),
    latestEntries(cursor, "Last abort", "aborted", 1),
    sidePanel(cursor, query),
  ];
  const chooser = select(
    "Agent",
    actors.map(({ who, name }) => [`${who}`, name]),
    (who) => cursor.choose(recording.actor(Number(who))),
  );

  const chooseNext = (step: number) => () =>
    cursor.choose(
      actors.at((actors.findIndex((actor) => actor === cursor.actor) + step) % actors.length),
    );
  const keys = bindShortcuts([
    ...timeline.shortcuts(),
    {
      shown: "[ ]",
      does: "Choose the previous or next agent",
      keys: { "[": chooseNext(-1), "]": chooseNext(1) },
    },
    {
      shown: "Q",
      does: "Show its last query, or its mind again",
      keys: { q: () => cursor.openTab(cursor.tab === "query" ? "agent" : "query") },
    },
    {
      shown: "/",
      does: "Search the events, and step through them with ↑ and ↓",
      keys: { "/": () => events.search.focus() },
    },
    ...scene.map.shortcuts(),
  ]);
  const size = muted(
    `${count(actors.length)} actors, ${seconds(recording.timeOf(Infinity) - recording.timeOf(0))}`,
  );
  const warning =
    index.warning !== null && el("span", { class: "warning", role: "alert" }, index.warning);
  const header = el(
    "header",
    {},
    el("b", { class: "brand" }, "Foeman"),
    el("h1", {}, index.title),
    size,
    warning,
    el("span", { class: "spring" }),
    scene.toggles,
    keys,
  );
  const left = el(
    "aside",
    { class: "panel left" },
    el("div", { class: "controls" }, chooser),
    tree.element,
    abort.element,
  );
  const footer = el("footer", {}, timeline.element, events.element);
  document.body.append(
    el("div", { class: "app replay" }, header, left, scene.map.element, side.element, footer),
  );
  document.title = `${index.title} · Foeman`;
  scene.map.fit();
}
