import { button, el, table } from "./dom";

export interface Shortcut {
  /** Each key's action. */
  keys: Record<string, (event: KeyboardEvent) => void>;
  shown: string;
  does: string;
}

/** Whether the focused control has a use of its own for this key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, input[type=search], input[type=number], dialog *")) return true;
  if (target.matches("input[type=radio]") && key.startsWith("Arrow")) return true;
  return key === " " && target.matches("button, summary, input:not([type=range])");
}

/** Binds the keys, and returns the button that lists them. */
export function bindShortcuts(shortcuts: Shortcut[]): HTMLElement {
  const rows = shortcuts.map(({ shown, does }) => [el("kbd", {}, shown), does]);
  const dialog = el("dialog", { "aria-label": "Keys" }, el("h2", {}, "Keys"), table([], rows));
  dialog.append(button("Close", "Close", () => dialog.close()));
  document.body.append(dialog);
  const actions = new Map(shortcuts.flatMap(({ keys }) => Object.entries(keys)));
  actions.set("?", () => dialog.showModal());
  addEventListener("keydown", (event) => {
    const action = actions.get(event.key);
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || isTaken(event))
      return;
    event.preventDefault();
    action(event);
  });
  return button("?", "List the keys", () => dialog.showModal());
}
