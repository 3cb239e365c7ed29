/** What the editor's panels share. */

import type { Drafts, Path, Problem } from "./protocol";

/** A document's number in its file, then the keys and indices that lead to a value in it. */
export type Address = [document: number, ...steps: (string | number)[]];

export interface Selection {
  path: Path;
  /** `null` is the file as a whole. */
  address: Address | null;
  /** Who chose it, so that a panel does not follow itself. */
  by: "text" | "graph" | "form" | "other";
}

export interface ProjectDocument {
  path: Path;
  /** Its number in the file. */
  index: number;
  kind: string;
  name: string;
}

/** What the chosen agent's tree is doing at the moment shown, by `file:line` with no folders. */
export interface Activity {
  agent: string;
  running: ReadonlySet<string>;
}

/** Never changed in place, and a member that has not changed keeps its identity. */
export interface State {
  /** Each file's exact text as edited, with any byte-order mark and its own line endings. */
  texts: ReadonlyMap<Path, string>;
  /** Those texts that differ from the disk. */
  drafts: Drafts;
  documents: readonly ProjectDocument[];
  problems: readonly Problem[];
  /** The files that each scene loads. */
  scenes: Readonly<Record<Path, Path[]>>;
  schema: Record<string, unknown> | undefined;
  selection: Selection | undefined;
  activity: Activity | undefined;
  isAttached: boolean;
}

export interface Workspace {
  getState(): State;
  subscribe(listener: () => void): () => void;
  /** Gives files new texts, as one step to undo. `null` deletes a file. */
  change(label: string, texts: Drafts): void;
  select(selection: Selection): void;
  /** Opens a file at a line. The path may lack its folders. */
  reveal(path: Path, line: number): void;
  /** The document that a name means in the file `from`. */
  find(kind: string, name: string, from: Path): ProjectDocument | undefined;
  setActivity(activity: Activity | undefined): void;
  notify(text: string, isError?: boolean): void;
}

export interface PanelProps {
  workspace: Workspace;
}
