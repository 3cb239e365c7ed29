import { call, type Calls, causeOf, type Drafts, NoAnswer } from "../protocol";
import type { Project, ProjectState } from "./store";

/** In milliseconds. */
const POLL_INTERVAL = 500;
const CHECK_DELAY = 200;

/** The texts of the files that declare a game's own nodes, on which the schema depends. */
const declarations = ({ documents, texts }: ProjectState) =>
  JSON.stringify(
    documents.filter(({ kind }) => kind === "nodes").map(({ path }) => texts.get(path)),
  );

/** Keeps a project in step with the server: its files, its problems and its schema. */
export class Sync {
  /** Reads and writes take turns, so that an old reading never lands after a save. */
  private queue: Promise<unknown> = Promise.resolve();
  private isChecking = false;
  private declared: string | undefined;

  constructor(private readonly project: Project) {}

  async start(): Promise<void> {
    await this.read();
    await this.check();
    let { texts } = this.project.getState();
    let timer: ReturnType<typeof setTimeout> | undefined;
    this.project.subscribe(() => {
      if (texts === this.project.getState().texts) return;
      texts = this.project.getState().texts;
      clearTimeout(timer);
      timer = setTimeout(() => void this.check(), CHECK_DELAY);
    });
    void this.poll();
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      const { drafts, disk, conflicts } = this.project.getState();
      if (conflicts.size > 0) return this.refuse([...conflicts]);
      const changes = Object.entries(drafts).map(([path, text]) => ({
        path,
        text,
        base: disk.get(path)?.revision ?? null,
      }));
      if (changes.length === 0) return this.project.notify("There is nothing to save.");
      const answer = await call("save", { changes });
      if (answer.conflicts.length === 0) return this.project.saved(drafts, answer.revisions);
      await this.read();
      this.refuse(answer.conflicts);
    }).catch((error: unknown) => this.project.notify(`Not saved: ${causeOf(error)}`, true));
  }

  /** What `check` would say if these files were changed. */
  tryOut(texts: Drafts): Promise<Calls["check"]["answer"]> {
    return call("check", { drafts: { ...this.project.getState().drafts, ...texts } });
  }

  private refuse(paths: string[]): void {
    this.project.notify(`Nothing was saved, since ${paths.join(", ")} changed on disk.`, true);
    if (paths[0]) this.project.select({ path: paths[0], address: null, by: "other" });
  }

  private inTurn(job: () => Promise<void>): Promise<void> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async read(): Promise<void> {
    const files = [...this.project.getState().disk.values()];
    const known = Object.fromEntries(files.map(({ path, revision }) => [path, revision]));
    const { project, is_attached, changed, removed, unreadable } = await call("files", { known });
    this.project.takeUp(changed, removed);
    this.project.refresh({ name: project, isAttached: is_attached, unreadable, outage: undefined });
  }

  private async poll(): Promise<void> {
    for (;;) {
      await new Promise((wake) => setTimeout(wake, POLL_INTERVAL));
      const wasOut = this.project.getState().outage !== undefined;
      try {
        await this.inTurn(() => this.read());
        if (wasOut) void this.check();
      } catch (error) {
        this.project.refresh({ outage: causeOf(error) });
      }
    }
  }

  /** One check is out at a time. If the texts moved on meanwhile, it is dropped and made again. */
  private async check(): Promise<void> {
    if (this.isChecking) return;
    this.isChecking = true;
    try {
      for (let isStale = true; isStale;) {
        const state = this.project.getState();
        const { drafts, texts } = state;
        if (this.declared !== declarations(state)) await this.fetchSchema(state);
        const answer = await call("check", { drafts });
        isStale = texts !== this.project.getState().texts;
        if (isStale) continue;
        this.project.refresh(answer);
        this.project.set({ checked: texts });
      }
    } catch (error) {
      // The next poll tells that the server is gone.
      if (!(error instanceof NoAnswer))
        this.project.notify(`The files cannot be checked: ${causeOf(error)}`, true);
    } finally {
      this.isChecking = false;
    }
  }

  private async fetchSchema(state: ProjectState): Promise<void> {
    try {
      this.project.refresh({ schema: await call("schema", { drafts: state.drafts }) });
      this.declared = declarations(state);
    } catch {
      // A broken `nodes` document is among the problems, and the last schema stays in use.
    }
  }
}
