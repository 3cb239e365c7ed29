import type { TreePicture } from "../../data/format";
import { button, changeCheck, el } from "../../dom";
import { type Breakpoints, nodeOf } from "./breakpoints";

const HINT = "Click to break when it starts, with Shift when it is aborted, with Alt for any agent";

/** Each row's breakpoint dot, and its link to the file. */
export class Gutter {
  private tree: TreePicture | undefined;
  private dots: HTMLElement[] = [];
  private readonly hasChanged = changeCheck();

  constructor(
    private readonly breakpoints: Breakpoints,
    private readonly agent: () => string,
    private readonly reveal: (file: string, line: number) => void,
  ) {}

  cell(tree: TreePicture, node: number): HTMLElement {
    const { label = "", name = null, place = "" } = tree.nodes[node] ?? {};
    const title = name ?? label;
    const dot = el("button", {
      type: "button",
      class: "pl-dot",
      title: HINT,
      "aria-label": `Break on ${title}`,
    });
    dot.onclick = ({ shiftKey, altKey }) => {
      const present = this.breakpoints.onNode(this.agent(), tree, node);
      this.breakpoints.toggle(
        shiftKey ? present.filter(({ trigger }) => trigger.on === "abort") : present,
        {
          trigger: { on: shiftKey ? "abort" : "start", tree: tree.name, node, label },
          agent: this.agent(),
          isForAny: altKey,
          title,
        },
      );
    };
    if (node === 0) [this.tree, this.dots] = [tree, []];
    this.dots[node] = dot;
    const [, file = "", line = "1"] = /^(.*?):(\d+)(?::\d+)?$/.exec(place) ?? [];
    const link = button(`${file}:${line}`, `Open ${file}:${line}`, () =>
      this.reveal(file, Number(line)),
    );
    link.className = "pl-place";
    return el("span", { class: "pl-gutter" }, dot, link);
  }

  update(): void {
    const { tree, dots, breakpoints } = this;
    if (!tree || !this.hasChanged(dots, breakpoints.marks, this.agent())) return;
    const set = breakpoints.of(this.agent()).map(({ trigger }) => ({
      on: trigger.on,
      node: nodeOf(trigger, tree),
    }));
    dots.forEach((dot, node) => {
      const kinds = set.filter((mark) => mark.node === node).map(({ on }) => on);
      dot.ariaPressed = `${kinds.length > 0}`;
      dot.dataset.on = kinds.join(" ");
    });
  }
}
