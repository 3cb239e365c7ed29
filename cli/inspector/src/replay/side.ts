import { button, changeCheck, el, fill, muted } from "../dom";
import type { QueryView } from "../query/view";
import { blackboard } from "./agent/blackboard";
import { actionScores, cooldowns } from "./agent/fighting";
import { knowledge, threat } from "./agent/knowledge";
import { latestEntries, type Part, tickLink } from "./agent/section";
import { summary } from "./agent/summary";
import type { Cursor } from "./cursor";

const STIMULI_SHOWN = 4;

export interface Tab {
  /** What `Cursor.tab` is while it is open. */
  id: string;
  name: string;
  part: Part;
}

function queryTab(cursor: Cursor, query: QueryView): Part {
  const runs = () => cursor.actor?.entries.get("query");
  const step = (direction: number) => () => {
    const track = runs();
    const tick =
      track?.ticks[
        direction > 0
          ? track.indexAt(cursor.tick) + 1
          : track.indexAt((track.at(cursor.tick)?.tick ?? 0) - 1)
      ];
    if (tick !== undefined) cursor.go(tick);
  };
  const [title, hasChanged] = [el("h2"), changeCheck()];
  const heading = el(
    "div",
    { class: "run" },
    title,
    button("‹", "Previous query", step(-1)),
    button("›", "Next query", step(1)),
  );
  const update = () => {
    const [entry, picture] = [runs()?.at(cursor.tick), cursor.query];
    if (entry && !picture) return;
    query.show(picture, cursor.mind?.query_limits.at(cursor.tick));
    if (hasChanged(picture))
      fill(
        title,
        entry
          ? [`${picture?.name ?? ""} `, tickLink(cursor, entry.tick)]
          : [muted("It has run no query yet.")],
      );
  };
  return { element: el("div", {}, heading, query.element), update };
}

/** The right-hand panel: the chosen agent's mind, or its last query. */
export function sidePanel(cursor: Cursor, query: QueryView, added: Tab[]): Part {
  const parts = [summary, blackboard, knowledge, threat, cooldowns, actionScores].map((part) =>
    part(cursor),
  );
  parts.push(latestEntries(cursor, "Stimuli and reactions", "explained", STIMULI_SHOWN));
  const agent = {
    element: el("div", {}, ...parts.map(({ element }) => element)),
    update: () => parts.forEach((part) => part.update()),
  };
  const tabs = [
    { id: "agent", name: "Agent", part: agent },
    { id: "query", name: "Query", part: queryTab(cursor, query) },
    ...added,
  ].map(({ id, name, part }) => ({
    id,
    part,
    opener: button(name, name, () => cursor.openTab(id)),
  }));
  const hasTabChanged = changeCheck();
  const update = () => {
    if (hasTabChanged(cursor.tab)) {
      for (const { id, part, opener } of tabs) {
        part.element.hidden = id !== cursor.tab;
        opener.ariaPressed = `${id === cursor.tab}`;
      }
    }
    tabs.find(({ id }) => id === cursor.tab)?.part.update();
  };
  const body = el("div", { class: "side" }, ...tabs.map(({ part }) => part.element));
  return {
    element: el(
      "aside",
      { class: "panel right" },
      el("nav", { class: "tabs" }, ...tabs.map(({ opener }) => opener)),
      body,
    ),
    update,
  };
}
