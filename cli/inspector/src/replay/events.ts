import type { Entry } from "../data/actor";
import { lastUpTo } from "../data/track";
import { changeCheck, checkbox, el, fill, muted, select, setText } from "../dom";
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
  private kind = "";
  private isChosenOnly = true;
  private matches: Entry[] = [];
  private ticks: number[] = [];
  /** The index of the last match up to the cursor, or of the one that was picked in its tick. */
  private current = -1;
  private readonly hasFilterChanged = changeCheck();
  private readonly hasMomentChanged = changeCheck();
  private readonly haveRowsChanged = changeCheck();

  constructor(private readonly cursor: Cursor) {
    const names = [...new Set(cursor.recording.entries.map(({ name }) => name))].sort();
    const kinds = select(
      "Kind of event",
      [["", "All kinds"], ...names.map((name): [string, string] => [name, name])],
      (kind) => {
        this.kind = kind;
        cursor.changed();
      },
    );
    const own = checkbox("This agent", this.isChosenOnly, (on) => {
      this.isChosenOnly = on;
      cursor.changed();
    });
    this.search.oninput = this.list.onscroll = cursor.changed;
    new ResizeObserver(cursor.changed).observe(this.list);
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
      el("div", { class: "controls" }, this.search, kinds, own, this.tally),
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

  private filter(): void {
    const { recording, actor } = this.cursor;
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const saysAll = (entry: Entry) => {
      const text = `${entry.actor?.name ?? ""} ${entry.name} ${entry.text}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    this.matches = recording.entries.filter(
      (entry) =>
        (!this.isChosenOnly || entry.actor === actor) &&
        (!this.kind || entry.name === this.kind) &&
        (words.length === 0 || saysAll(entry)),
    );
    this.ticks = this.matches.map(({ tick }) => tick);
    this.current = -1;
    this.room.style.height = `${Math.min(MAX_LIST_HEIGHT, this.matches.length * ROW_HEIGHT)}px`;
    setText(this.tally, count(this.matches.length));
  }

  update(): void {
    const { list, cursor } = this;
    if (this.hasFilterChanged(this.search.value, this.kind, this.isChosenOnly && cursor.actor))
      this.filter();
    if (this.ticks[this.current] !== cursor.tick) this.current = lastUpTo(this.ticks, cursor.tick);
    const fitting = Math.floor(list.clientHeight / ROW_HEIGHT);
    const pixelsPerRow =
      (list.scrollHeight - list.clientHeight) / Math.max(1, this.matches.length - fitting) ||
      ROW_HEIGHT;
    let first = Math.round(list.scrollTop / pixelsPerRow);
    if (
      this.hasMomentChanged(this.matches, this.current) &&
      (this.current < first || this.current >= first + fitting)
    ) {
      list.scrollTop = (this.current - fitting + 3) * pixelsPerRow;
      first = Math.round(list.scrollTop / pixelsPerRow);
    }
    if (!this.haveRowsChanged(this.matches, this.current, first, fitting)) return;
    fill(
      this.rows,
      this.matches.slice(first, first + fitting).map((entry, row) => this.row(entry, first + row)),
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
