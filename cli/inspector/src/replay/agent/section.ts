import type { Actor, Entry } from "../../data/actor";
import { button, changeCheck, type Child, el, fill } from "../../dom";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";

export interface Part {
  element: HTMLElement;
  update(): void;
}

/** How long a change stays marked, in microseconds. */
export const RECENT = 1_000_000;

/** A part of a panel that folds away. It is rebuilt only when one of its `inputs` has changed. */
export function section(title: string, inputs: () => unknown[], content: () => Child[]): Part {
  const [body, hasChanged] = [el("div"), changeCheck()];
  const element = el("details", { open: "", "aria-label": title }, el("summary", {}, title), body);
  const update = () => {
    if (!hasChanged(...inputs())) return;
    fill(body, content());
    element.classList.toggle("empty", !body.hasChildNodes());
  };
  return { element, update };
}

function link(text: string, label: string, press: () => void): HTMLElement {
  const element = button(text, label, press);
  element.className = "link";
  return element;
}

export function tickLink(cursor: Cursor, tick: number): HTMLElement {
  const time = seconds(cursor.recording.timeOf(tick));
  return link(time, `Go to ${time}`, () => cursor.go(tick));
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
