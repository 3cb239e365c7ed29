import { Mind } from "../../data/mind";
import { Track } from "../../data/track";

type Fact = [name: string, value: unknown];

/** The facts that hold for their own tick alone. */
const PASSING = ["endings"];

/** A fact replaces the last of its kind, and one about a key replaces the last about that key. */
const subjectOf = ([name, value]: Fact): string =>
  name === "key" ? `key ${(value as { name: string }).name}` : name;

/** What has come in about one agent's mind. It is sorted into tracks only while it is looked at. */
export class MindLog {
  private facts = new Track<Fact>();
  private sorted: Mind | undefined;

  get mind(): Mind {
    if (this.sorted) return this.sorted;
    const [mind, { ticks, values }] = [new Mind(), this.facts];
    values.forEach((fact, at) => mind.add(ticks[at] ?? 0, ...fact));
    return (this.sorted = mind);
  }

  add(tick: number, name: string, value: unknown): void {
    this.facts.push(tick, [name, value]);
    this.sorted?.add(tick, name, value);
  }

  /** Frees the tracks, which can be made again. */
  lookAway(): void {
    this.sorted = undefined;
  }

  /** Keeps what still holds at `tick`. */
  dropBefore(tick: number): void {
    const [{ ticks, values }, firstKept] = [this.facts, this.facts.indexAt(tick - 1) + 1];
    const holding = new Map(values.slice(0, firstKept).map((fact) => [subjectOf(fact), fact]));
    this.facts = new Track();
    values.forEach((fact, at) => {
      const holds = () => holding.get(subjectOf(fact)) === fact && !PASSING.includes(fact[0]);
      if (at >= firstKept || holds()) this.facts.push(ticks[at] ?? 0, fact);
    });
    this.lookAway();
  }
}
