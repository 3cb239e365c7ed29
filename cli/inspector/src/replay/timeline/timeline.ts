import { button, changeCheck, el, select, setText } from "../../dom";
import { icon } from "../../glyph";
import type { Shortcut } from "../../shortcuts";
import { seconds } from "../../words";
import type { Cursor } from "../cursor";
import { Lanes } from "./lanes";
import { goToMark, MARKS } from "./marks";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** The controls that play, step and scrub, over the lanes. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly lanes: Lanes;
  private readonly play: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly speed: HTMLSelectElement;
  private readonly hasRangeChanged = changeCheck();
  private readonly hasSpeedChanged = changeCheck();
  private readonly clock = el("span", { class: "clock" });

  constructor(private readonly cursor: Cursor) {
    this.lanes = new Lanes(cursor);
    this.play = button("Play", "Play or pause", () => cursor.playOrPause());
    this.play.className = "primary";
    this.slider = el("input", {
      type: "range",
      "aria-label": "Time",
    });
    this.slider.oninput = () => cursor.go(this.slider.valueAsNumber);
    this.speed = select(
      "Speed",
      SPEEDS.map((times) => [`${times}`, `${times}×`]),
      (value) => (cursor.speed = Number(value)),
    );
    const controls = el(
      "div",
      { class: "controls" },
      button("«", "Previous mark", () => goToMark(cursor, -1)),
      button("‹", "Previous tick", () => cursor.step(-1)),
      this.play,
      button("›", "Next tick", () => cursor.step(1)),
      button("»", "Next mark", () => goToMark(cursor, 1)),
      this.speed,
      this.clock,
      this.slider,
      ...MARKS.map(([, word, glyph]) =>
        el("span", { class: "muted key" }, icon(glyph, "fill"), word),
      ),
      button("−", "Show more time", () => this.lanes.zoom(0.5)),
      button("+", "Show less time", () => this.lanes.zoom(2)),
    );
    this.element = el(
      "section",
      { class: "panel timeline", "aria-label": "Timeline" },
      controls,
      this.lanes.element,
    );
  }

  shortcuts(): Shortcut[] {
    const { cursor } = this;
    const step = (direction: number) => (event: KeyboardEvent) => {
      const second = cursor.recording.tickAt(cursor.time + direction * 1e6 + 10);
      if (event.shiftKey && second !== cursor.tick) cursor.go(second);
      else cursor.step(direction);
    };
    return [
      { shown: "Space", does: "Play or pause", keys: { " ": () => cursor.playOrPause() } },
      {
        shown: "← →",
        does: "Step a tick, or with Shift a second",
        keys: { ArrowLeft: step(-1), ArrowRight: step(1) },
      },
      {
        shown: ", .",
        does: "Go to the agent's previous or next mark",
        keys: { ",": () => goToMark(cursor, -1), ".": () => goToMark(cursor, 1) },
      },
      {
        shown: "Home End",
        does: "Go to the start or the end",
        keys: { Home: () => cursor.go(0), End: () => cursor.go(Infinity) },
      },
    ];
  }

  update(): void {
    const { tick, time, isPlaying, speed, recording } = this.cursor;
    const [min, max] = [`${recording.firstTick}`, `${recording.lastTick}`];
    if (this.hasRangeChanged(min, max)) Object.assign(this.slider, { min, max });
    if (this.hasSpeedChanged(speed)) this.speed.value = `${speed}`;
    this.lanes.update();
    if (this.slider.valueAsNumber !== tick) this.slider.value = `${tick}`;
    this.slider.ariaValueText = seconds(time);
    setText(this.clock, seconds(time));
    setText(this.play, isPlaying ? "Pause" : "Play");
  }
}
