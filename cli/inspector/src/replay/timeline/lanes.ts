import { changeCheck, el, freshPen, onDrag, watchSize } from "../../dom";
import { INK, MUTED } from "../../palette";
import { clipped, roundStep } from "../../words";
import type { Cursor } from "../cursor";
import { drawLane, LANE_HEIGHT } from "./lane";

const NAMES_WIDTH = 120;
const RULER_HEIGHT = 20;
const RIGHT_MARGIN = 12;
/** The shortest time that the lanes zoom in to, in microseconds. */
const LEAST_SPAN = 500_000;
/** The lanes of a recording that grows make room for so much at a time. */
const GROWTH = 10_000_000;

/** A ruler and a lane for each actor. Only the lanes in view are drawn, and not again for scrubbing. */
export class Lanes {
  readonly element: HTMLElement;
  private readonly canvas = el("canvas", { role: "img", "aria-label": "Lanes" });
  private readonly playhead = el("div", { class: "playhead" });
  private readonly hasPictureChanged = changeCheck();
  private readonly hasActorChanged = changeCheck();
  private readonly hasTickChanged = changeCheck();
  private readonly hasCastChanged = changeCheck();
  private readonly room: HTMLElement;
  private readonly size: { width: number; height: number };
  /** How far the lanes are scrolled. Reading that from them would force a layout. */
  private scrolled = 0;
  private whole = 1;
  private start = 0;
  private span = 1;
  private width = 1;

  constructor(private readonly cursor: Cursor) {
    const { recording, changed } = cursor;
    this.room = el(
      "div",
      { class: "lanes-room" },
      el("div", { class: "lanes-window" }, this.canvas, this.playhead),
    );
    this.element = el("div", { class: "lanes" }, this.room);
    this.element.onscroll = () => {
      this.scrolled = this.element.scrollTop;
      changed();
    };
    this.size = watchSize(this.element, changed);
    onDrag(this.canvas, ({ offsetX, offsetY }, isFirst) => {
      const lane = Math.floor((offsetY - RULER_HEIGHT + this.element.scrollTop) / LANE_HEIGHT);
      if (isFirst && offsetY > RULER_HEIGHT) cursor.choose(recording.actors[lane]);
      if (!isFirst || offsetX > NAMES_WIDTH) cursor.go(recording.tickAt(this.timeAt(offsetX)));
    });
    const turnWheel = (event: WheelEvent) => {
      if (!event.ctrlKey && event.offsetY > RULER_HEIGHT) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.3 : 1 / 1.3, this.timeAt(event.offsetX));
    };
    this.canvas.addEventListener("wheel", turnWheel, { passive: false });
  }

  private timeAt(x: number): number {
    return this.start + ((x - NAMES_WIDTH) / (this.width - NAMES_WIDTH - RIGHT_MARGIN)) * this.span;
  }

  private xAt(time: number): number {
    return (
      NAMES_WIDTH + ((time - this.start) / this.span) * (this.width - NAMES_WIDTH - RIGHT_MARGIN)
    );
  }

  zoom(factor: number, fixed = this.cursor.time): void {
    const span = Math.min(this.whole, Math.max(LEAST_SPAN, this.span / factor));
    this.showFrom(fixed - ((fixed - this.start) * span) / this.span, span);
    this.cursor.changed();
  }

  private showFrom(start: number, span: number): void {
    const first = this.cursor.recording.timeOf(0);
    [this.start, this.span] = [Math.min(Math.max(start, first), first + this.whole - span), span];
  }

  /** Takes up the recording's length and its actors. Lanes that showed all of it still do. */
  private measure(): void {
    const { recording, source } = this.cursor;
    const length = recording.timeOf(Infinity) - recording.timeOf(0);
    const whole = Math.max(1, source ? (Math.floor(length / GROWTH) + 1) * GROWTH : length);
    const span = this.span === this.whole ? whole : Math.min(this.span, whole);
    this.whole = whole;
    this.showFrom(this.start, span);
    if (this.hasCastChanged(recording.actors.length))
      this.room.style.height = `${RULER_HEIGHT + LANE_HEIGHT * recording.actors.length}px`;
  }

  update(): void {
    const { recording, actor, time } = this.cursor;
    const { width, height } = this.size;
    this.measure();
    if (this.hasTickChanged(time) && (time < this.start || time > this.start + this.span))
      this.showFrom(time - this.span / 10, this.span);
    if (height > 0 && this.hasActorChanged(actor, height) && actor) {
      const top = recording.actors.indexOf(actor) * LANE_HEIGHT;
      const least = top + LANE_HEIGHT + RULER_HEIGHT - height;
      this.element.scrollTop = this.scrolled = Math.min(top, Math.max(this.scrolled, least));
    }
    this.width = width;
    const { start, span, scrolled } = this;
    // A recording that grows is drawn again when it is a pixel longer.
    const end = Math.min(width, Math.round(this.xAt(recording.timeOf(Infinity))));
    if (this.hasPictureChanged(start, span, width, height, scrolled, actor, end))
      this.draw(height, scrolled);
    this.playhead.style.translate = `${this.xAt(time)}px`;
    this.playhead.hidden = time < this.start || time > this.start + this.span;
  }

  private draw(height: number, scrolled: number): void {
    const { recording, actor: chosen } = this.cursor;
    const pen = freshPen(this.canvas, this.width, height);
    this.playhead.style.height = `${height}px`;
    const xOf = (tick: number) => Math.max(NAMES_WIDTH, this.xAt(recording.timeOf(tick)));
    const stretch = {
      first: recording.tickAt(this.start),
      last: Math.min(recording.lastTick, recording.tickAt(this.start + this.span) + 1),
      xOf,
    };
    const firstLane = Math.floor(scrolled / LANE_HEIGHT);
    recording.actors
      .slice(firstLane, firstLane + height / LANE_HEIGHT + 1)
      .forEach((actor, row) => {
        const y = RULER_HEIGHT + (firstLane + row + 0.5) * LANE_HEIGHT - scrolled;
        pen.fillStyle = "#ffffff1c";
        if (actor === chosen) pen.fillRect(0, y - LANE_HEIGHT / 2, this.width, LANE_HEIGHT);
        pen.fillStyle = actor === chosen ? INK : MUTED;
        pen.fillText(clipped(actor.name, 18), 12, y, NAMES_WIDTH - 18);
        drawLane(pen, recording, actor, stretch, y);
      });
    pen.clearRect(0, 0, this.width, RULER_HEIGHT);
    pen.fillStyle = MUTED;
    const step = roundStep((this.span * 150) / Math.max(this.width, 150));
    for (
      let time = Math.ceil(this.start / step) * step;
      time <= this.start + this.span;
      time += step
    ) {
      pen.fillRect(this.xAt(time), 6, 1, RULER_HEIGHT - 8);
      if (this.xAt(time) < this.width - 40) pen.fillText(`${time / 1e6} s`, this.xAt(time) + 4, 11);
    }
  }
}
