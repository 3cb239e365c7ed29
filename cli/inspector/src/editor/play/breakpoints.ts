import type { TreePicture } from "../../data/format";
import type { Recording } from "../../data/recording";
import type { Breakpoint } from "../protocol";

export type Trigger =
  | { on: "start" | "abort"; tree: string; node: number; label: string }
  | { on: "change"; key: string };

/** A breakpoint as the user has set it. Its agent goes by name, so that it outlives a restart. */
export interface Mark {
  trigger: Trigger;
  /** The agent that was chosen when it was set. */
  agent: string;
  isForAny: boolean;
  /** What its node is called in the list. */
  title: string;
}

/** The node that a trigger means in a tree that may have been edited, as the program finds it. */
export function nodeOf(trigger: Trigger, tree: TreePicture): number | undefined {
  if (trigger.on === "change" || trigger.tree !== tree.name) return undefined;
  const alike = tree.nodes.flatMap(({ label }, node) => (label === trigger.label ? node : []));
  return alike.sort((a, b) => Math.abs(a - trigger.node) - Math.abs(b - trigger.node))[0];
}

export class Breakpoints {
  /** Never changed in place. */
  marks: readonly Mark[] = [];

  constructor(private readonly changed: () => void) {}

  /** Those that can stop this agent. */
  of(agent: string): Mark[] {
    return this.marks.filter((mark) => mark.isForAny || mark.agent === agent);
  }

  onNode(agent: string, tree: TreePicture, node: number): Mark[] {
    return this.of(agent).filter(({ trigger }) => nodeOf(trigger, tree) === node);
  }

  onKey(agent: string, key: string): Mark[] {
    return this.of(agent).filter(({ trigger }) => trigger.on === "change" && trigger.key === key);
  }

  /** Removes the marks that are there, or else adds one. */
  toggle(present: Mark[], mark: Mark): void {
    if (present.length > 0) this.remove(present);
    else this.set([...this.marks, mark]);
  }

  edit(mark: Mark, change: Partial<Mark>): void {
    this.set(this.marks.map((other) => (other === mark ? { ...mark, ...change } : other)));
  }

  remove(marks: readonly Mark[]): void {
    this.set(this.marks.filter((mark) => !marks.includes(mark)));
  }

  /** For the program. One whose agent is not in the run yet is left out until it is. */
  resolve(recording: Recording): Breakpoint[] {
    return this.marks.flatMap(({ trigger, agent, isForAny }) => {
      const who = isForAny ? null : recording.named(agent)?.who;
      return who === undefined ? [] : { ...trigger, agent: who };
    });
  }

  private set(marks: readonly Mark[]): void {
    this.marks = marks;
    this.changed();
  }
}
