import { type Cause, lineOf, type TreePicture } from "../../data/format";
import type { Mind } from "../../data/mind";
import { changeCheck, el, fill, muted, setText, watchSize } from "../../dom";
import type { Cursor } from "../cursor";
import { Branches, type TreeBranch } from "./branches";
import { isRecent, type Part } from "./section";
import { type Question, timeLeft, whyNot } from "./why-not";

const MAX_INDENT = 20;

/** As in agent.css. Asking a row where it is would force a layout. */
const ROW_HEIGHT = 19;

/** Makes what stands before a node's row, such as the mark of a breakpoint. */
type Gutter = (tree: TreePicture, node: number) => HTMLElement;

/** The word on a node that keeps a branch from running. */
const BLAME: Partial<Record<Cause["kind"], string>> = {
  refused: "refused",
  failed: "failed",
  waiting: "waits",
};

class TreeView implements Part, Question {
  readonly element: HTMLElement;
  branches: Branches | undefined;
  asked: TreeBranch | undefined;
  answers: Question["answers"] = [];
  isAskedRunning = false;
  private readonly list = el("div", {
    class: "tree",
    role: "list",
    tabindex: "0",
    "aria-label": "Tree",
  });
  private readonly size = watchSize(this.list, () => this.cursor.changed());
  private readonly why: Part;
  private readonly hasTreeChanged = changeCheck();
  private readonly hasBranchChanged = changeCheck();
  private rows: { row: HTMLElement; badge: HTMLElement }[] = [];
  private scrolled = 0;

  constructor(
    private readonly cursor: Cursor,
    private readonly gutter: Gutter | undefined,
  ) {
    this.why = whyNot(cursor, this);
    this.element = el("div", { class: "tree-and-causes" }, this.list, this.why.element);
    this.list.onscroll = () => (this.scrolled = this.list.scrollTop);
    this.list.onkeydown = (event) => this.press(event);
  }

  ask(branch: TreeBranch | undefined): void {
    this.asked = branch;
    if (branch) this.reveal(branch.main);
    this.cursor.changed();
  }

  reveal(node: number): void {
    const [top, { height }] = [node * ROW_HEIGHT - this.scrolled, this.size];
    if (top >= 0 && top <= height - 24) return;
    this.list.scrollTop = node * ROW_HEIGHT - height * 0.7;
    this.scrolled = this.list.scrollTop;
  }

  private press(event: KeyboardEvent): void {
    const all = this.branches?.all ?? [];
    const at = this.asked ? all.indexOf(this.asked) : -1;
    if (event.key === "ArrowDown") this.ask(all[at + 1] ?? this.asked);
    else if (event.key === "ArrowUp") this.ask(all[Math.max(at - 1, 0)]);
    else if (event.key === "Escape" && this.asked) this.ask(undefined);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private build(tree: TreePicture | undefined): void {
    [this.branches, this.asked] = [tree && new Branches(tree), undefined];
    this.rows = (tree?.nodes ?? []).map(({ depth, label, name, place, is_inline }, node) => {
      const badge = el("i");
      const text = el(
        "span",
        { class: is_inline ? "inline" : "" },
        name !== null && el("b", {}, `${name} `),
        label,
      );
      const branch = this.branches?.around[node];
      text.onclick = () => this.ask(branch === this.asked ? undefined : branch);
      const mark = tree && this.gutter && el("div", { class: "gutter" }, this.gutter(tree, node));
      const row = el(
        "div",
        { role: "listitem", title: `${label}\n${lineOf(place)}` },
        mark,
        text,
        badge,
      );
      row.style.setProperty("--depth", `${Math.min(depth, MAX_INDENT)}`);
      return { row, badge };
    });
    fill(
      this.list,
      tree ? this.rows.map(({ row }) => row) : [muted("No tree was recorded for it at this time.")],
    );
  }

  /** How a node has just ended. A decorator that only handed up a failure had let its node run. */
  private ending(mind: Mind, tree: TreePicture, node: number): string {
    const last = mind.lastEnding(tree.id, node, this.cursor.tick);
    if (!last || !isRecent(this.cursor, last.tick)) return "";
    const hasPassed = last.ending === "failed" && last.isHandedUp && tree.nodes[node]?.is_inline;
    return hasPassed ? "passed" : last.ending;
  }

  private mark(mind: Mind, branches: Branches, running: Set<number>): void {
    const { asked, cursor } = this;
    const passedOver = branches.passedOver(mind, cursor.tick);
    this.answers = asked ? [[asked, branches.cause(asked, mind, cursor.tick)]] : passedOver;
    this.isAskedRunning = running.has(asked?.main ?? -1);
    const blamed = new Map<number, string>();
    for (const [, cause] of [...passedOver, ...this.answers]) {
      if (!cause) continue;
      const [word, cooling] = [BLAME[cause.kind], timeLeft(cause.cooldown?.[1], cursor.time)];
      if (word) blamed.set(cause.by, timeLeft(cause.until, cursor.time) ?? word);
      if (cause.cooldown && cooling) blamed.set(cause.cooldown[0], cooling);
    }
    this.rows.forEach(({ row, badge }, node) => {
      const isRunning = running.has(node);
      const ending = isRunning || blamed.has(node) ? "" : this.ending(mind, branches.tree, node);
      const kinds = [
        isRunning ? "running" : ending,
        blamed.has(node) && "blamed",
        branches.around[node] === asked && "asked",
      ];
      const kind = kinds.filter(Boolean).join(" ");
      setText(badge, blamed.get(node) ?? ending);
      if (row.className === kind) return;
      row.className = kind;
      row.ariaCurrent = `${isRunning}`;
    });
  }

  update(): void {
    const { recording, mind, actor, tick } = this.cursor;
    // The last picture stays while a mind is unpacked, which saves a flicker.
    if (actor && !mind) return;
    const branch = actor?.pose(tick) && mind?.branch.at(tick);
    const tree = recording.trees.get(branch?.tree ?? -1);
    if (this.hasTreeChanged(tree)) this.build(tree);
    if (mind && this.branches) this.mark(mind, this.branches, new Set(branch?.running));
    else this.answers = [];
    this.why.update();
    if (this.hasBranchChanged(branch, this.size.height) && !this.asked)
      this.reveal(branch?.running.at(-1) ?? 0);
  }
}

/**
 * The chosen agent's tree. The running branch is lit, nodes that just ended say how, and what
 * keeps the other branches from running is marked, and told underneath.
 */
export const treeView = (cursor: Cursor, gutter?: Gutter): Part => new TreeView(cursor, gutter);
