import { createContext } from "react";
import type { Thing } from "../names/mentions";
import type { Path } from "../protocol";

/** What a panel can ask the shell to open. */
export interface Commands {
  create(): void;
  move(path: Path): void;
  rename(thing: Thing): void;
  showUses(thing: Thing): void;
}

const nothing = () => undefined;

export const CommandsContext = createContext<Commands>({
  create: nothing,
  move: nothing,
  rename: nothing,
  showUses: nothing,
});
