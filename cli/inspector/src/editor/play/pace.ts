/** When a scene or a game moves on. */

import type { Source } from "../../replay/cursor";
import type { News, Order } from "../protocol";

/** What a pace needs of the run that it times. */
export interface Timed {
  /** The time of the newest tick, in microseconds. */
  now(): number;
  speed(): number;
  /** Whether it stands at a breakpoint. */
  isHeld(): boolean;
  /** It is about to run on, or else to stop or step. */
  turned(isRunning: boolean, order?: Order): void;
}

export interface Pace extends Source {
  /** How many ticks to ask for now. */
  take(): number;
  /** In how many milliseconds to ask again unprompted. Without it, never. */
  wait(): number | undefined;
  heard(news: News): void;
}

/** A scene that cannot keep up owes no more than this many milliseconds, and so slows down. */
const MAX_DEBT = 150;
const MAX_TICKS = 600;

/** A scene moves only by the ticks that it is asked for. */
export class ScenePace implements Pace {
  isRunning = false;
  /** The time to which it is played as fast as can be, in microseconds. */
  goal: number | undefined;
  private steps = 0;
  /** The browser's time up to which ticks have been asked for. */
  private paid = 0;

  constructor(
    private readonly timed: Timed,
    /** A tick's length, in microseconds. */
    private readonly tickLength: number,
  ) {}

  private get interval(): number {
    return this.tickLength / 1000 / this.timed.speed();
  }

  run(): void {
    [this.isRunning, this.goal, this.paid] = [true, undefined, performance.now() - this.interval];
    this.timed.turned(true);
  }

  pause(): void {
    [this.isRunning, this.goal, this.steps] = [false, undefined, 0];
    this.timed.turned(false);
  }

  step(): void {
    [this.isRunning, this.goal, this.steps] = [false, undefined, this.steps + 1];
    this.timed.turned(false);
  }

  rushTo(goal: number): void {
    [this.isRunning, this.goal] = [true, goal];
    this.timed.turned(true);
  }

  reached(): void {
    if (!this.timed.isHeld()) this.run();
  }

  left(): void {
    if (this.isRunning) this.pause();
  }

  take(): number {
    if (this.goal !== undefined) return Math.min(MAX_TICKS, this.ticksToGoal());
    const steps = this.steps;
    this.steps = 0;
    if (!this.isRunning) return steps;
    const now = performance.now();
    this.paid = Math.max(this.paid, now - Math.max(MAX_DEBT, this.interval * 1.5));
    const ticks = Math.floor((now - this.paid) / this.interval);
    this.paid += ticks * this.interval;
    return ticks;
  }

  wait(): number | undefined {
    if (this.goal !== undefined || this.steps > 0) return 0;
    return this.isRunning ? this.paid + this.interval - performance.now() : undefined;
  }

  heard({ status }: News): void {
    const hasArrived = this.goal !== undefined && this.ticksToGoal() === 0;
    if (status === "paused" || status === "gone" || hasArrived) this.pause();
  }

  private ticksToGoal(): number {
    return Math.max(0, Math.round(((this.goal ?? 0) - this.timed.now()) / this.tickLength));
  }
}

/** How often a game is asked for news, in milliseconds. */
const [POLL, PAUSED_POLL] = [25, 60];

/** A game keeps its own time. Looking at its history neither stops nor starts it. */
export class GamePace implements Pace {
  private status: News["status"] = "running";

  constructor(private readonly timed: Timed) {}

  get isRunning(): boolean {
    return this.status === "running";
  }

  run(): void {
    this.timed.turned(true, "resume");
  }

  pause(): void {
    this.timed.turned(false, "pause");
  }

  step(): void {
    this.timed.turned(false, "step");
  }

  reached(): void {}

  left(): void {}

  take(): number {
    return 0;
  }

  wait(): number | undefined {
    if (this.status === "gone") return undefined;
    return this.isRunning ? POLL : PAUSED_POLL;
  }

  heard({ status }: News): void {
    this.status = status;
  }
}
