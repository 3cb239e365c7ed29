import { useEffect } from "react";

/** Such as `Mod+Shift+z`. `Mod` is Ctrl, or Command on a Mac. */
export function chordOf({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): string {
  // With Alt, or on a layout that is not Latin, the letter is only in the code.
  const name = /^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, "");
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift"];
  return [...held, name.length === 1 ? name.toLowerCase() : name].filter(Boolean).join("+");
}

/** Binds keys for the whole page, unless a dialog is open or a panel has used the key. */
export function useKeys(actions: Record<string, () => void>): void {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const action = actions[chordOf(event)];
      if (!action || event.defaultPrevented || document.querySelector("dialog[open]")) return;
      // A search box keeps its own undo. A form's field has its own only until it is entered.
      const isTyping =
        event.target instanceof Element &&
        event.target.matches("input:not(.ed-input, [type=checkbox], [type=range]), textarea");
      if (isTyping && /\+[zy]$/.test(chordOf(event))) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
