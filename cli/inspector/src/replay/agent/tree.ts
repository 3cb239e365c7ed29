import type { TreePicture } from "../../data/format";
import { changeCheck, el, fill, muted, setText } from "../../dom";
import type { Cursor } from "../cursor";
import { type Part, RECENT } from "./section";

const MAX_INDENT = 20;

/** Makes what stands before a node's row, such as the mark of a breakpoint. */
type Gutter = (tree: TreePicture, node: number) => HTMLElement;

/** The chosen agent's tree. The running branch is lit, and nodes that just ended say how. */
export function treeView(cursor: Cursor, gutter?: Gutter): Part {
  const element = el("div", { class: "tree", role: "list", tabindex: "0", "aria-label": "Tree" });
  const [hasTreeChanged, hasBranchChanged] = [changeCheck(), changeCheck()];
  let rows: { row: HTMLElement; badge: HTMLElement }[] = [];

  const build = (tree: TreePicture | undefined) => {
    rows = (tree?.nodes ?? []).map(({ depth, label, name, place, is_inline }, node) => {
      const badge = el("i");
      const text = el(
        "span",
        { class: is_inline ? "inline" : "" },
        name !== null && el("b", {}, `${name} `),
        label,
      );
      const mark = tree && gutter && el("div", { class: "gutter" }, gutter(tree, node));
      const row = el("div", { role: "listitem", title: `${label}\n${place}` }, mark, text, badge);
      row.style.setProperty("--depth", `${Math.min(depth, MAX_INDENT)}`);
      return { row, badge };
    });
    fill(
      element,
      tree ? rows.map(({ row }) => row) : [muted("No tree was recorded for it at this time.")],
    );
  };

  const reveal = (row: HTMLElement | undefined) => {
    const top = (row?.offsetTop ?? element.scrollTop) - element.scrollTop;
    if (top < 0 || top > element.clientHeight - 24)
      element.scrollTop += top - element.clientHeight * 0.7;
  };

  const update = () => {
    const { recording, mind, actor, tick, time } = cursor;
    // The last picture stays while a mind is unpacked, which saves a flicker.
    if (actor && !mind) return;
    const branch = actor?.pose(tick) && mind?.branch.at(tick);
    const tree = recording.trees.get(branch?.tree ?? -1);
    if (hasTreeChanged(tree)) build(tree);
    const running = new Set(branch?.running);
    rows.forEach(({ row, badge }, node) => {
      const last = running.has(node) ? undefined : mind?.lastEnding(tree?.id ?? -1, node, tick);
      const ending = last && time - recording.timeOf(last.tick) <= RECENT ? last.ending : "";
      const kind = running.has(node) ? "running" : ending;
      if (row.className === kind) return;
      row.className = kind;
      row.ariaCurrent = `${running.has(node)}`;
      setText(badge, ending);
    });
    if (hasBranchChanged(branch)) reveal(rows[branch?.running.at(-1) ?? -1]?.row);
  };
  return { element, update };
}
