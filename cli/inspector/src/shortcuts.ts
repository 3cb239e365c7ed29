import { button, el, table } from "./dom";

export interface Shortcut {
  /** Each key's action. */
  keys: Record<string, (event: KeyboardEvent) => void>;
  shown: string;
  does: string;
}

const TEXT_FIELDS =
  "input:not([type=checkbox], [type=radio], [type=range]), textarea, [contenteditable], dialog *";

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element && target.matches(TEXT_FIELDS);

/** Whether a control that was reached by keyboard has a use of its own for this key. */
function isNeeded({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  // ↑ and ↓ are enough to go through a list.
  if (target.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return key === " " && target.matches("button, summary, input:not([type=range])");
}

/**
 * Binds the keys for as long as the focus is in `scope`, and returns the button that lists them.
 * A control that was only clicked keeps none of them for itself.
 */
export function bindShortcuts(
  shortcuts: Shortcut[],
  scope: HTMLElement = document.body,
  signal?: AbortSignal,
): HTMLElement {
  const rows = shortcuts.map(({ shown, does }) => [el("kbd", {}, shown), does]);
  const dialog = el("dialog", { "aria-label": "Keys" }, el("h2", {}, "Keys"), table([], rows));
  dialog.append(button("Close", "Close", () => dialog.close()));
  scope.append(dialog);
  signal?.addEventListener("abort", () => dialog.remove());
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  actions.set("?", () => dialog.showModal());

  let wasClicked = false;
  const press = (event: KeyboardEvent) => {
    if (event.key === "Tab") wasClicked = false;
    const action = actions.get(event.key);
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (isTyping(event) || (!wasClicked && isNeeded(event))) return;
    event.preventDefault();
    action(event);
  };
  scope.addEventListener("pointerdown", () => (wasClicked = true), { signal, capture: true });
  scope.addEventListener("keydown", press, { signal });
  return button("?", "List the keys", () => dialog.showModal());
}
