import { diff3Merge } from "node-diff3";
import type { Drafts, Path } from "../protocol";
import type { Selection } from "../workspace";

export interface Step {
  label: string;
  before: Drafts;
  after: Drafts;
  /** The conflicts that it settled, which undoing it opens again. */
  settles: Path[];
  /** What was on disk in those files then. */
  theirs: Record<Path, string | undefined>;
  selection: Selection | undefined;
}

const MOST_STEPS = 500;
/** A pause this long, in milliseconds, ends a run of typing. */
const PAUSE = 1000;

/** The steps of the whole project. */
export class History {
  readonly done: Step[] = [];
  readonly undone: Step[] = [];
  private run: { name: string; time: number } | undefined;

  /** Steps of one `run` that follow closely become one. */
  add(step: Step, run?: string): void {
    const last = this.done.at(-1);
    const time = Date.now();
    if (last && this.run && this.run.name === run && time - this.run.time < PAUSE) {
      last.before = { ...step.before, ...last.before };
      last.after = { ...last.after, ...step.after };
    } else if (this.done.push(step) > MOST_STEPS) this.done.shift();
    this.run = run === undefined ? undefined : { name: run, time };
    this.undone.length = 0;
  }

  endRun(): void {
    this.run = undefined;
  }

  take(way: "undo" | "redo"): Step | undefined {
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const step = from.pop();
    if (step) to.push(step);
    this.endRun();
    return step;
  }
}

type Text = string | null;

/** Makes the change from `base` to `wanted` in `current`. Gives `undefined` if both changed the same lines. */
export function rebased(base: Text, wanted: Text, current: Text): Text | undefined {
  if (current === base || current === wanted) return wanted;
  if (base === null || wanted === null || current === null) return undefined;
  const lines = (text: string) => text.split(/(?<=\n)/);
  const regions = diff3Merge(lines(wanted), lines(base), lines(current));
  if (regions.some((region) => region.conflict)) return undefined;
  return regions.flatMap((region) => region.ok ?? []).join("");
}
