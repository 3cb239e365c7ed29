import type { ContextPicture, Placed, QueryLimits, QueryPicture } from "../data/format";

/** What `cli/src/inspector/workbench/session.rs` answers. */
export interface Run {
  revision: number;
  error: string | null;
  picture: QueryPicture | null;
  contexts: ContextPicture[];
  limits: QueryLimits;
  parameters: [name: string, value: string, overriddenDefault: string | null][];
  seed: number;
  flags: [flag: string, value: string][];
  micros: number;
}

/** How often the program is asked whether the file has changed. */
const POLL_MS = 150;

/** The program behind the page. One run is asked for at a time, always with the newest order. */
export class Engine {
  /** What this page has changed. The program keeps it, for the page that comes after a reload. */
  readonly contexts = new Map<string, Placed[]>();
  /** With `null`, the file's default. */
  readonly parameters = new Map<string, number | null>();
  seed: number | undefined;
  private revision = -1;
  private isBusy = false;
  private isStale = false;

  constructor(
    private readonly ran: (run: Run) => void,
    private readonly failed: (cause: string) => void,
  ) {}

  private async ask<Answer>(path: string, init?: RequestInit): Promise<Answer | undefined> {
    let cause = "The program does not answer. Start `foeman inspect` again.";
    try {
      const response = await fetch(path, init);
      if (response.ok) return (await response.json()) as Answer;
      cause = await response.text();
    } catch {
      this.revision = -1;
    }
    this.failed(cause);
    return undefined;
  }

  async run(): Promise<void> {
    this.isStale = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isStale) {
      this.isStale = false;
      const order = {
        contexts: Object.fromEntries(this.contexts),
        parameters: Object.fromEntries(this.parameters),
        seed: this.seed,
      };
      const run = await this.ask<Run>("/run", { method: "POST", body: JSON.stringify(order) });
      if (!run) continue;
      this.revision = run.revision;
      this.ran(run);
    }
    this.isBusy = false;
  }

  async watchFile(): Promise<never> {
    for (;;) {
      await new Promise((wake) => setTimeout(wake, POLL_MS));
      const revision = await this.ask<number>("/revision");
      if (revision !== undefined && revision !== this.revision) await this.run();
    }
  }
}
