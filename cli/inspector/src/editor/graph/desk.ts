/** What a command can see and do. */

import type { Address, ProjectDocument, Workspace } from "../workspace";
import type { Edit } from "./edits";
import type { Layout } from "./layout";
import type { Part, Tree, TreeNode } from "./model";
import type { Question } from "./question";

export interface Desk {
  workspace: Workspace;
  document: ProjectDocument;
  tree: Tree;
  layout: Layout;
  /** What is selected, if that is in this tree. */
  part: Part | undefined;
  /** The text has an error, and `tree` is the last that could be read. */
  isStale: boolean;
  select(address: Address): void;
  /** Makes an edit one step to undo. It throws if the edit does. */
  apply(label: string, edit: () => Edit): void;
  ask(question: Question): void;
  fold(nodes: TreeNode[], isFolded: boolean): void;
  show(overlay: "help" | "menu"): void;
  focusSearch(): void;
  fit(): void;
  zoom(by: number): void;
}

/** Runs something for the user, who is told if it cannot be done. */
export function attempt(workspace: Workspace, action: () => unknown): void {
  const report = (error: unknown) => workspace.notify((error as Error).message, true);
  try {
    const result = action();
    if (result instanceof Promise) result.catch(report);
  } catch (error) {
    report(error);
  }
}
