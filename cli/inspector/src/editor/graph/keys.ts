/** Runs commands from the keyboard, while the graph has the focus. */

import { useLayoutEffect, useRef, type RefObject } from "react";
import { chordOf } from "../shell/keys";
import { GROUPS, type Command } from "./commands";
import { attempt, type Desk } from "./desk";
import type { Board } from "./transfer";

const COMMANDS = Object.values(GROUPS).flat();

const partOf = (desk: Desk) => desk.part ?? { node: desk.tree.root };

export const fits = (command: Command, desk: Desk) => command.fits?.(partOf(desk), desk) ?? true;

export function run(command: Command, desk: Desk, board?: Board): void {
  if (fits(command, desk)) attempt(desk.workspace, () => command.run(desk, partOf(desk), board));
}

const SHOWN: Record<string, string> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  " ": "Space",
  Mod: navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl",
};

export const shownKey = ({ keys: [chord = ""] }: Command) =>
  chord
    .split(/\+(?=.)/)
    .map((key) => SHOWN[key] ?? (key.length === 1 ? key.toUpperCase() : key))
    .join("+");

export function useCommandKeys(surface: RefObject<HTMLElement | null>, desk: Desk): void {
  const pressed = useRef<Command>(undefined);
  useLayoutEffect(() => {
    const isOurs = () => document.activeElement === surface.current;
    function press(event: KeyboardEvent) {
      if (!isOurs()) return;
      // Which signs need Shift depends on the keyboard.
      const chord = chordOf(event).replace(/^Shift\+(?=[^\w ]$)/, "");
      const command = COMMANDS.find(({ keys }) => keys.includes(chord));
      pressed.current = command;
      if (!command || command.event) return;
      event.preventDefault();
      run(command, desk);
    }
    function transfer(event: ClipboardEvent) {
      const command = [pressed.current, ...COMMANDS].find((one) => one?.event === event.type);
      pressed.current = undefined;
      if (!isOurs() || !command) return;
      event.preventDefault();
      run(command, desk, event.clipboardData ?? undefined);
    }
    const listening = new AbortController();
    document.addEventListener("keydown", press, { signal: listening.signal });
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, transfer, { signal: listening.signal });
    return () => listening.abort();
  }, [surface, desk]);
}
