import type { Actor, Entry } from "../../data/actor";
import { button, changeCheck, type Child, el, muted, patch } from "../../dom";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";

export interface Part {
  element: HTMLElement;
  update(): void;
}

/** How long a change stays marked, in microseconds. */
const RECENT = 1_000_000;

/** A part of a panel that folds away. It is rebuilt only when one of its `inputs` has changed. */
export function section(title: string, inputs: () => unknown[], content: () => Child[]): Part {
  const [body, hasChanged] = [el("div"), changeCheck()];
  const element = el("details", { open: "", "aria-label": title }, el("summary", {}, title), body);
  const update = () => {
    if (!hasChanged(...inputs())) return;
    patch(body, content());
    element.classList.toggle("empty", !body.hasChildNodes());
  };
  return { element, update };
}

export function link(text: string, label: string, press: () => void): HTMLElement {
  const element = button(text, label, press);
  element.className = "link";
  return element;
}

/** A time, which can be gone to unless it is before the first tick. */
export function timeLink(
  cursor: Cursor,
  micros: number,
  tick = cursor.recording.tickAt(micros),
): HTMLElement {
  const time = seconds(micros);
  if (tick < cursor.recording.firstTick) return muted(time);
  return link(time, `Go to ${time}`, () => cursor.go(tick));
}

export function tickLink(cursor: Cursor, tick: number): HTMLElement {
  const micros = cursor.recording.trueTimeOf(tick);
  return micros === undefined ? muted("earlier") : timeLink(cursor, micros, tick);
}

export function isRecent({ recording, time }: Cursor, tick: number): boolean {
  return time - (recording.trueTimeOf(tick) ?? -Infinity) <= RECENT;
}

export function actorLink(cursor: Cursor, who: Actor["who"]): HTMLElement {
  const name = cursor.recording.nameOf(who);
  return link(name, `Choose ${name}`, () => cursor.choose(cursor.recording.actor(who)));
}

/** The chosen actor's latest events of one name, each with its first line as a heading. */
export function latestEntries(cursor: Cursor, title: string, name: string, count: number): Part {
  const latest = () => cursor.actor?.entries.get(name)?.latest(cursor.tick, count) ?? [];
  const block = ({ tick, text }: Entry) => {
    const [heading, ...steps] = text.split("\n");
    return el(
      "div",
      { class: "entry" },
      tickLink(cursor, tick),
      " ",
      heading,
      steps.length > 0 && el("pre", {}, steps.join("\n")),
    );
  };
  return section(title, latest, () => latest().map(block));
}
