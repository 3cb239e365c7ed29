import type { Calls, DiskFile, Drafts, Path } from "../protocol";
import { endOfChange, offsetOfPlace } from "../text/exact";
import type { Activity, ProjectDocument, Selection, State, Workspace } from "../workspace";
import { addressAt } from "../yaml";
import { companions, documentsIn, meant } from "./documents";
import { History, rebased, type Step } from "./history";

export interface Notice {
  id: number;
  text: string;
  isError: boolean;
}

export interface ProjectState extends State {
  name: string;
  disk: ReadonlyMap<Path, DiskFile>;
  /** Drafts that would overwrite a change on disk. They are not saved until they are settled. */
  conflicts: ReadonlySet<Path>;
  unreadable: Calls["files"]["answer"]["unreadable"];
  /** Why the server cannot be reached. */
  outage: string | undefined;
  /** The labels of the steps that are next to undo and to redo. */
  undo: string | undefined;
  redo: string | undefined;
  notices: readonly Notice[];
  /** Where in a file's exact text the caret is asked to go. */
  jump: { path: Path; offset: number; takesFocus: boolean } | undefined;
  /** The texts that `problems` were found in. */
  checked: ReadonlyMap<Path, string>;
}

const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

const hasSameTexts = (one: Drafts, other: Drafts) =>
  Object.keys({ ...one, ...other }).every((path) => one[path] === other[path]);

/** The project as it is being edited. It does not speak to the server: `Sync` does. */
export class Project implements Workspace {
  private state: ProjectState = {
    name: "",
    texts: new Map(),
    drafts: {},
    documents: [],
    problems: [],
    scenes: {},
    schema: undefined,
    selection: undefined,
    activity: undefined,
    isAttached: false,
    disk: new Map(),
    conflicts: new Set(),
    unreadable: [],
    outage: undefined,
    undo: undefined,
    redo: undefined,
    notices: [],
    jump: undefined,
    checked: new Map(),
  };
  private readonly listeners = new Set<() => void>();
  private readonly history = new History();
  /** For a conflict that came from disk, the text that both sides started from. */
  private readonly bases = new Map<Path, string | null>();
  private notices = 0;

  getState = (): ProjectState => this.state;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(members: Partial<ProjectState>): void {
    this.state = { ...this.state, ...members };
    for (const listener of [...this.listeners]) listener();
  }

  /** Like `set`, but a member that is equal to what it was keeps its identity. */
  refresh(members: Partial<Pick<ProjectState, Refreshed>>): void {
    const changed = Object.entries(members).filter(
      ([name, value]) => !isSame(value, this.state[name as Refreshed]),
    );
    if (changed.length > 0) this.set(Object.fromEntries(changed));
  }

  /** Changes of one `run` that follow closely are one step to undo. */
  change = (label: string, texts: Drafts, run?: string): void => {
    const changed = Object.entries(texts).filter(([path, text]) => text !== this.textOf(path));
    if (changed.length > 0) this.record(label, Object.fromEntries(changed), [], run);
  };

  /** A file in conflict with both sides' changes, if they are to different lines. */
  merged(path: Path): string | null | undefined {
    const base = this.bases.get(path);
    return base === undefined ? undefined : rebased(base, this.textOf(path), this.diskTextOf(path));
  }

  settle(path: Path, keep: "mine" | "theirs" | "both"): void {
    const sides = {
      mine: this.textOf(path),
      theirs: this.diskTextOf(path),
      both: this.merged(path),
    };
    const text = sides[keep];
    if (text !== undefined) this.record(`Keep ${keep} in ${path}`, { [path]: text }, [path]);
  }

  /** A change that came from disk since the step is kept. If the two meet, that is a conflict. */
  travel(way: "undo" | "redo"): void {
    const step = this.history.take(way);
    if (!step) return;
    const [from, to] = way === "undo" ? [step.after, step.before] : [step.before, step.after];
    const conflicts = new Set(this.state.conflicts);
    const texts: Drafts = {};
    for (const [path, wanted] of Object.entries(to)) {
      const base = from[path] ?? null;
      const isSettling = step.settles.includes(path);
      const merged = rebased(base, wanted, this.textOf(path));
      texts[path] = merged === undefined ? wanted : merged;
      const isAsSettled = isSettling && step.theirs[path] === this.state.disk.get(path)?.text;
      if (merged === undefined || (isSettling && !isAsSettled)) this.bases.delete(path);
      if (merged === undefined || (isSettling && way === "undo")) conflicts.add(path);
      else if (isAsSettled) conflicts.delete(path);
    }
    const old = this.state.texts;
    this.put(texts, this.state.disk, conflicts);
    this.show(step, old);
  }

  /** Goes to what an undo or a redo changed. */
  private show({ selection, after }: Step, old: State["texts"]): void {
    const { texts } = this.state;
    const path = Object.keys(after).find((one) => texts.has(one));
    if (selection && texts.has(selection.path) && (selection.path in after || !path)) {
      const [was, now] = [old.get(selection.path) ?? "", texts.get(selection.path) ?? ""];
      if (selection.by === "text" && path) this.jump(selection.path, endOfChange(was, now), false);
      else this.select({ ...selection, by: "other" });
    } else if (path) this.select({ path, address: null, by: "other" });
  }

  /** Takes up what changed on disk, except in files that have a draft. */
  takeUp(changed: DiskFile[], removed: Path[]): void {
    if (changed.length + removed.length === 0) return;
    const disk = new Map(this.state.disk);
    const conflicts = new Set(this.state.conflicts);
    const texts: Drafts = {};
    for (const file of changed) disk.set(file.path, file);
    for (const path of removed) disk.delete(path);
    for (const path of [...changed.map((file) => file.path), ...removed]) {
      const text = disk.get(path)?.text;
      if (text === this.state.disk.get(path)?.text) continue;
      if (!conflicts.has(path)) this.bases.set(path, this.diskTextOf(path));
      if (Object.hasOwn(this.state.drafts, path)) conflicts.add(path);
      else texts[path] = text ?? null;
    }
    this.history.endRun();
    this.put(texts, disk, conflicts);
  }

  /** Notes that these texts are now on disk. */
  saved(texts: Drafts, revisions: Record<Path, string | null>): void {
    const disk = new Map(this.state.disk);
    for (const [path, text] of Object.entries(texts)) {
      if (text === null) disk.delete(path);
      else disk.set(path, { path, text, revision: revisions[path] ?? "" });
    }
    this.history.endRun();
    this.put({}, disk, this.state.conflicts);
  }

  select = (selection: Selection): void => {
    if (selection.path !== this.state.selection?.path) this.history.endRun();
    this.set({ selection });
  };

  reveal = (path: Path, line: number): void => {
    const { texts, selection } = this.state;
    const ending = [...texts.keys()].filter((whole) => whole.endsWith(`/${path}`));
    const near = selection ? companions(this.state, selection.path) : new Set();
    const found = texts.has(path) ? path : (ending.find((one) => near.has(one)) ?? ending[0]);
    if (found === undefined) return this.notify(`${path} is not in this project.`, true);
    const text = texts.get(found) ?? "";
    const start = offsetOfPlace(text, line, 1);
    this.jump(found, start + (/^[ -]*/.exec(text.slice(start))?.[0].length ?? 0), false);
  };

  jump(path: Path, offset: number, takesFocus = true): void {
    const address = addressAt(this.textOf(path) ?? "", offset) ?? null;
    this.history.endRun();
    this.set({ selection: { path, address, by: "text" }, jump: { path, offset, takesFocus } });
  }

  find = (kind: string, name: string, from: Path): ProjectDocument | undefined =>
    meant(this.state, kind, name, from)[0];

  setActivity = (activity: Activity | undefined): void => {
    if (activity !== this.state.activity) this.set({ activity });
  };

  notify = (text: string, isError = false): void => {
    const others = this.state.notices.filter((notice) => notice.text !== text).slice(-3);
    this.set({ notices: [...others, { id: ++this.notices, text, isError }] });
  };

  dismiss = (id: number): void =>
    this.set({ notices: this.state.notices.filter((notice) => notice.id !== id) });

  private textOf(path: Path): string | null {
    return this.state.texts.get(path) ?? null;
  }

  private diskTextOf(path: Path): string | null {
    return this.state.disk.get(path)?.text ?? null;
  }

  private record(label: string, after: Drafts, settles: Path[], run?: string): void {
    const { disk, conflicts, selection } = this.state;
    const before = Object.fromEntries(Object.keys(after).map((path) => [path, this.textOf(path)]));
    const theirs = Object.fromEntries(settles.map((path) => [path, disk.get(path)?.text]));
    this.history.add({ label, before, after, settles, theirs, selection }, run);
    this.put(after, disk, new Set([...conflicts].filter((path) => !settles.includes(path))));
  }

  private put(changed: Drafts, disk: ProjectState["disk"], conflicts: ReadonlySet<Path>): void {
    const old = this.state;
    const entries = Object.entries(changed).filter(([path, text]) => text !== this.textOf(path));
    const edited = new Map(old.texts);
    for (const [path, text] of entries) {
      if (text === null) edited.delete(path);
      else edited.set(path, text);
    }
    const texts = entries.length > 0 ? edited : old.texts;
    const drafts: Drafts = {};
    for (const path of new Set([...texts.keys(), ...disk.keys()]))
      if (texts.get(path) !== disk.get(path)?.text) drafts[path] = texts.get(path) ?? null;
    const documents = [...texts.keys()].sort().flatMap((path) => {
      const text = texts.get(path) ?? "";
      if (text === old.texts.get(path)) return old.documents.filter((one) => one.path === path);
      const kept = (one: ProjectDocument) => old.documents.find((was) => isSame(was, one)) ?? one;
      return documentsIn(path, text).map(kept);
    });
    this.set({
      texts,
      disk,
      drafts: hasSameTexts(drafts, old.drafts) ? old.drafts : drafts,
      documents: isSame(documents, old.documents) ? old.documents : documents,
      conflicts: new Set([...conflicts].filter((path) => Object.hasOwn(drafts, path))),
      undo: this.history.done.at(-1)?.label,
      redo: this.history.undone.at(-1)?.label,
    });
  }
}

type Refreshed = "name" | "isAttached" | "unreadable" | "outage" | "problems" | "scenes" | "schema";
