import type { Actor } from "../data/actor";
import type { QueryPicture } from "../data/format";
import type { Mind } from "../data/mind";
import type { Recording } from "../data/recording";

/** What makes new ticks at the end of a recording that still grows. */
export interface Source {
  readonly isRunning: boolean;
  run(): void;
  pause(): void;
  step(): void;
  /** The cursor has played through the history to its end. */
  reached(): void;
  /** The cursor was moved by hand. */
  left(): void;
}

/** The moment and the actor that the whole page is about. */
export class Cursor {
  tick = 0;
  actor: Actor | undefined;
  /** `agent`, `query`, or a tab that the page has added. */
  tab = "agent";
  speed = 1;
  /** Called when the moment, the actor or the tab has been set. */
  onMoved: (() => void) | undefined;
  /** While playing history: the recording's time, and the browser's when that was worked out. */
  private clock: { micros: number; since: number } | undefined;

  constructor(
    readonly recording: Recording,
    readonly changed: () => void,
    readonly source?: Source,
  ) {
    this.actor = recording.firstAgent();
  }

  /** In microseconds. */
  get time(): number {
    return this.recording.timeOf(this.tick);
  }

  get isAtEnd(): boolean {
    return this.tick >= this.recording.lastTick;
  }

  get isPlaying(): boolean {
    return this.clock !== undefined || (this.isAtEnd && this.source?.isRunning === true);
  }

  get mind(): Mind | undefined {
    return this.actor && this.recording.mindOf(this.actor);
  }

  /** The chosen agent's last query, once it is unpacked. */
  get query(): QueryPicture | undefined {
    const entry = this.actor?.entries.get("query")?.at(this.tick);
    return entry && this.recording.queryOf(entry);
  }

  go(tick: number): void {
    this.show(tick);
    this.source?.left();
  }

  /** Goes to a tick, and leaves the source as it is. */
  show(tick: number): void {
    const { firstTick, lastTick } = this.recording;
    this.tick = Math.max(Math.min(tick, lastTick), firstTick);
    this.clock = undefined;
    this.moved();
  }

  step(direction: number): void {
    if (direction > 0 && this.isAtEnd) this.source?.step();
    else this.go(this.tick + direction);
  }

  choose(actor: Actor | undefined): void {
    this.actor = actor ?? this.actor;
    this.moved();
  }

  openTab(tab: string): void {
    this.tab = tab;
    this.moved();
  }

  playOrPause(): void {
    if (this.clock) return this.go(this.tick);
    if (this.isAtEnd && this.source)
      return this.source.isRunning ? this.source.pause() : this.source.run();
    if (this.isAtEnd) this.tick = this.recording.firstTick;
    this.clock = { micros: this.time, since: performance.now() };
    this.changed();
  }

  /** Moves on by the time since the last frame, while playing. */
  advance(): void {
    if (!this.clock) return;
    const now = performance.now();
    // A tab that was hidden carries on where it was.
    const micros = this.clock.micros + Math.min(now - this.clock.since, 500) * 1000 * this.speed;
    this.clock = { micros, since: now };
    this.tick = Math.max(this.tick, this.recording.tickAt(micros));
    if (this.isAtEnd) {
      this.show(this.tick);
      this.source?.reached();
    }
    this.changed();
  }

  private moved(): void {
    this.changed();
    this.onMoved?.();
  }
}
