import type { Actor } from "../data/actor";
import type { TreePicture } from "../data/format";
import type { Recording } from "../data/recording";
import { changeCheck, el, oncePerFrame, select, setOptions } from "../dom";
import { QueryView } from "../query/view";
import type { Shortcut } from "../shortcuts";
import { latestEntries, type Part } from "./agent/section";
import { treeView } from "./agent/tree";
import { Cursor, type Source } from "./cursor";
import { EventList } from "./events";
import { type Overlay, Scene } from "./map/scene";
import { sidePanel, type Tab } from "./side";
import { Timeline } from "./timeline/timeline";

/** What a page that plays or watches a run adds to the inspector. */
export interface Additions {
  source: Source;
  overlay: Overlay;
  tabs: Tab[];
  gutter(tree: TreePicture, node: number): HTMLElement;
  /** Called for each frame in which anything has changed, even while the inspector is hidden. */
  updated(): void;
}

/**
 * The map, the tree, the side panel, the timeline and the events of one recording. It fills the
 * element that it is put in, and listens to nothing outside itself.
 */
export class Inspector {
  readonly element: HTMLElement;
  readonly cursor: Cursor;
  readonly scene: Scene;
  isShown = true;
  private isDisposed = false;
  private readonly timeline: Timeline;
  private readonly events: EventList;
  private readonly side: Part;
  /** The panels of text, in groups that take turns while the time runs. */
  private readonly texts: Part[][];
  private turn = 0;
  private wasMoving = false;
  private drawnTick = -1;

  constructor(
    recording: Recording,
    private readonly additions?: Additions,
  ) {
    const changed = oncePerFrame(() => this.update());
    const cursor = (this.cursor = new Cursor(recording, changed, additions?.source));
    const query = new QueryView(changed);
    this.scene = new Scene(cursor, query, additions?.overlay);
    this.timeline = new Timeline(cursor);
    this.events = new EventList(cursor);
    this.side = sidePanel(cursor, query, additions?.tabs ?? []);
    const left = [
      agentChooser(cursor),
      treeView(cursor, additions?.gutter),
      latestEntries(cursor, "Last abort", "aborted", 1),
    ];
    this.texts = [[this.side], left, [this.events]];
    const grid = el(
      "div",
      { class: "replay" },
      el("aside", { class: "panel left" }, ...left.map(({ element }) => element)),
      this.scene.map.element,
      this.side.element,
      el("footer", {}, this.timeline.element, this.events.element),
    );
    this.element = el("div", { class: "inspector" }, grid);
  }

  private update(): void {
    if (this.isDisposed) return;
    this.cursor.advance();
    if (this.isShown) this.draw();
    this.additions?.updated();
  }

  private draw(): void {
    const { cursor, texts } = this;
    const isMoving = cursor.tick !== this.drawnTick;
    // Nobody reads text that changes in every frame, and it costs more than the map.
    const isRacing = isMoving && this.wasMoving && cursor.tab !== "query";
    const due = isRacing ? texts[this.turn++ % texts.length] : texts.flat();
    [this.drawnTick, this.wasMoving] = [cursor.tick, isMoving];
    if (isMoving) this.settleAfter(cursor.tick, isRacing);
    // The map draws the query that the panel has taken up. It comes before any other change to
    // the page, since choosing its font has the browser work out all that has changed.
    if (cursor.tab === "query") this.side.update();
    for (const part of [this.scene, this.timeline, ...(due ?? [])]) part.update();
  }

  /** If the next frame is still at this tick, the panels that missed their turn catch up. */
  private settleAfter(tick: number, isBehind: boolean): void {
    requestAnimationFrame(() => {
      if (this.cursor.tick !== tick) return;
      this.wasMoving = false;
      if (isBehind) this.cursor.changed();
    });
  }

  shortcuts(): Shortcut[] {
    const { cursor } = this;
    const chooseNext = (step: number) => () => {
      const { actors } = cursor.recording;
      const chosen = actors.findIndex((actor) => actor === cursor.actor);
      cursor.choose(actors.at((chosen + step) % actors.length));
    };
    return [
      ...this.timeline.shortcuts(),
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
        keys: { "/": () => this.events.search.focus() },
      },
      ...this.scene.map.shortcuts(),
    ];
  }

  dispose(): void {
    this.isDisposed = true;
    this.scene.map.dispose();
    this.element.remove();
  }
}

function agentChooser(cursor: Cursor): Part {
  const { recording } = cursor;
  const list = select("Agent", [], (who) => cursor.choose(recording.actor(Number(who))));
  const [hasCastChanged, hasChoiceChanged] = [changeCheck(), changeCheck()];
  const option = ({ who, name }: Actor): [string, string] => [`${who}`, name];
  const update = () => {
    const { actors } = recording;
    if (hasCastChanged(actors, actors.length)) setOptions(list, actors.map(option));
    if (hasChoiceChanged(actors, cursor.actor)) list.value = `${cursor.actor?.who}`;
  };
  return { element: el("div", { class: "controls" }, list), update };
}
