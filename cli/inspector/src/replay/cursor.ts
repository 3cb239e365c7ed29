import type { Actor } from "../data/actor";
import type { QueryPicture } from "../data/format";
import { Mind, type MindPiece } from "../data/mind";
import { Shelf, unpack } from "../data/pieces";
import type { Recording } from "../data/recording";

/** Times are shown to the hundredth, and one that was shown must find its tick again. */
const TIME_SLACK = 5000;

/** The moment and the actor that the whole page is about. The address keeps them, for bug reports. */
export class Cursor {
  tick = 0;
  actor: Actor | undefined;
  tab: "agent" | "query" = "agent";
  speed = 1;
  /** While playing: the recording's time, and the browser's when that was worked out. */
  private clock: { micros: number; since: number } | undefined;
  private readonly minds: Shelf<Mind>;
  private readonly queries: Shelf<QueryPicture[]>;
  private addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly recording: Recording,
    readonly changed: () => void,
  ) {
    this.minds = new Shelf(async (name) => new Mind(await unpack<MindPiece>(name)), changed);
    this.queries = new Shelf(unpack<QueryPicture[]>, changed);
    addEventListener("hashchange", () => this.readAddress());
    this.readAddress();
  }

  /** In microseconds. */
  get time(): number {
    return this.recording.timeOf(this.tick);
  }

  get isPlaying(): boolean {
    return this.clock !== undefined;
  }

  get mind(): Mind | undefined {
    return this.actor && this.minds.get(`mind-${this.actor.who}`);
  }

  /** The chosen agent's last query, once it is unpacked. */
  get query(): QueryPicture | undefined {
    const stored = this.actor?.entries.get("query")?.at(this.tick)?.detail?.query;
    return stored && this.queries.get(`queries-${stored[0]}`)?.[stored[1]];
  }

  go(tick: number): void {
    this.tick = Math.min(Math.max(tick, 0), this.recording.lastTick);
    this.clock = undefined;
    this.moved();
  }

  choose(actor: Actor | undefined): void {
    this.actor = actor ?? this.actor;
    this.moved();
  }

  openTab(tab: Cursor["tab"]): void {
    this.tab = tab;
    this.moved();
  }

  playOrPause(): void {
    if (this.clock) return this.go(this.tick);
    if (this.tick === this.recording.lastTick) this.tick = 0;
    this.clock = { micros: this.time, since: performance.now() };
    this.changed();
  }

  /** Moves on by the time since the last frame, while playing. */
  advance(): void {
    if (!this.clock) return;
    const now = performance.now();
    // A tab that was hidden carries on where it was.
    const micros = this.clock.micros + Math.min(now - this.clock.since, 500) * 1000 * this.speed;
    [this.clock, this.tick] = [{ micros, since: now }, this.recording.tickAt(micros)];
    if (this.tick === this.recording.lastTick) this.go(this.tick);
    this.changed();
  }

  private moved(): void {
    this.changed();
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      const fields = new URLSearchParams({
        agent: this.actor?.name ?? "",
        at: (this.time / 1e6).toFixed(2),
        tab: this.tab,
      });
      history.replaceState(null, "", `#${fields.toString()}`);
    }, 300);
  }

  private readAddress(): void {
    const [fields, actors] = [new URLSearchParams(location.hash.slice(1)), this.recording.actors];
    const named = actors.find(({ name }) => name === fields.get("agent"));
    this.actor =
      named ??
      actors.find(({ identity }) => identity.values.some(({ is_watched }) => is_watched)) ??
      actors[0];
    this.tab = fields.get("tab") === "query" ? "query" : "agent";
    this.go(this.recording.tickAt(Number(fields.get("at")) * 1e6 + TIME_SLACK));
  }
}
