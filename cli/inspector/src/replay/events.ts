import type { Entry } from "../data/actor";
import { lastUpTo } from "../data/track";
import {
  changeCheck,
  checkbox,
  el,
  muted,
  patch,
  select,
  setOptions,
  setText,
  watchSize,
} from "../dom";
import { count, seconds } from "../words";
import type { Cursor } from "./cursor";

const ROW_HEIGHT = 20;
/** Browsers cap an element's height, so a longer list scrolls by more than a pixel to the pixel. */
const MAX_LIST_HEIGHT = 8_000_000;

/** The events that match the filters. Only the rows in view exist. */
export class EventList {
  readonly element: HTMLElement;
  readonly search = el("input", {
    type: "search",
    placeholder: "Search events",
    "aria-label": "Search events",
  });
  private readonly rows = el("div", { class: "rows" });
  private readonly room = el("div", {}, this.rows);
  private readonly list = el(
    "div",
    { class: "event-list", tabindex: "0", role: "listbox", "aria-label": "Events" },
    this.room,
  );
  private readonly tally = muted("");
  private readonly kinds: HTMLSelectElement;
  private readonly size: { height: number };
  /** How far the list is scrolled. Reading that from it would force a layout. */
  private scrolled = 0;
  private isChosenOnly = true;
  private matches: Entry[] = [];
  private ticks: number[] = [];
  /** How many of the recording's events have been through the filter. */
  private sifted = 0;
  /** The index of the last match up to the cursor, or of the one that was picked in its tick. */
  private current = -1;
  private readonly haveKindsChanged = changeCheck();
  private readonly hasFilterChanged = changeCheck();
  private readonly hasMomentChanged = changeCheck();
  private readonly haveRowsChanged = changeCheck();

  constructor(private readonly cursor: Cursor) {
    this.kinds = select("Kind of event", [], cursor.changed);
    const own = checkbox("This agent", this.isChosenOnly, (on) => {
      this.isChosenOnly = on;
      cursor.changed();
    });
    this.search.oninput = cursor.changed;
    this.list.onscroll = () => {
      this.scrolled = this.list.scrollTop;
      cursor.changed();
    };
    this.size = watchSize(this.list, cursor.changed);
    this.list.onkeydown = this.search.onkeydown = (event) => {
      const step =
        event.key === "ArrowUp" ? -1 : event.key === "ArrowDown" || event.key === "Enter" ? 1 : 0;
      if (step === 0) return;
      event.preventDefault();
      this.pick(this.current + step);
    };
    this.element = el(
      "section",
      { class: "panel events" },
      el("div", { class: "controls" }, this.search, this.kinds, own, this.tally),
      this.list,
    );
  }

  private pick(index: number): void {
    const entry = this.matches[index];
    if (!entry) return;
    this.current = index;
    this.cursor.go(entry.tick);
    this.cursor.choose(entry.actor);
    if (entry.detail?.query) this.cursor.openTab("query");
  }

  /** Takes up the events that are new, or all of them if the filters have changed. */
  private filter(): void {
    const { entries, entryNames } = this.cursor.recording;
    if (this.haveKindsChanged(entryNames.size)) {
      const names = [...entryNames].sort().map((name): [string, string] => [name, name]);
      setOptions(this.kinds, [["", "All kinds"], ...names]);
    }
    const [kind, actor] = [this.kinds.value, this.cursor.actor];
    if (this.hasFilterChanged(entries, this.search.value, kind, this.isChosenOnly && actor))
      [this.matches, this.ticks, this.current, this.sifted] = [[], [], -1, 0];
    else if (this.sifted === entries.length) return;
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const saysAll = (entry: Entry) => {
      const text = `${entry.actor?.name ?? ""} ${entry.name} ${entry.text}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    for (const entry of entries.slice(this.sifted)) {
      if ((this.isChosenOnly && entry.actor !== actor) || (kind && entry.name !== kind)) continue;
      if (words.length > 0 && !saysAll(entry)) continue;
      this.matches.push(entry);
      this.ticks.push(entry.tick);
    }
    this.sifted = entries.length;
    this.room.style.height = `${this.roomHeight()}px`;
    setText(this.tally, count(this.matches.length));
  }

  private roomHeight(): number {
    return Math.min(MAX_LIST_HEIGHT, this.matches.length * ROW_HEIGHT);
  }

  update(): void {
    this.filter();
    const { list, cursor, matches } = this;
    if (this.ticks[this.current] !== cursor.tick) this.current = lastUpTo(this.ticks, cursor.tick);
    const fitting = Math.floor(this.size.height / ROW_HEIGHT);
    const lastFirst = Math.max(0, matches.length - fitting);
    const pixelsPerRow = lastFirst > 0 ? (this.roomHeight() - this.size.height) / lastFirst : 1;
    let first = Math.min(lastFirst, Math.round(this.scrolled / pixelsPerRow));
    const isOutOfView = this.current < first || this.current >= first + fitting;
    if (this.hasMomentChanged(matches, this.current, fitting) && isOutOfView) {
      first = Math.max(0, Math.min(lastFirst, this.current - Math.max(0, fitting - 3)));
      list.scrollTop = this.scrolled = first * pixelsPerRow;
    }
    const shown = matches.slice(first, first + fitting);
    if (!this.haveRowsChanged(matches, this.current, first, shown.length)) return;
    patch(
      this.rows,
      shown.map((entry, row) => this.row(entry, first + row)),
    );
    list.setAttribute("aria-activedescendant", `event-${this.current}`);
  }

  private row({ tick, actor, name, text }: Entry, index: number): HTMLElement {
    const attributes = {
      id: `event-${index}`,
      role: "option",
      "aria-selected": `${index === this.current}`,
      class: index > this.current ? "ahead" : "",
      title: text,
    };
    const row = el(
      "div",
      attributes,
      muted(seconds(this.cursor.recording.timeOf(tick))),
      !this.isChosenOnly && el("span", {}, actor?.name),
      el("b", {}, name),
      el("span", {}, text.replaceAll(/\n\s*/g, " · ")),
    );
    row.onclick = () => this.pick(index);
    return row;
  }
}
