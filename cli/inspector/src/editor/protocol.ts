/** What the page and `foeman edit` say to each other. `cli/src/editor` is its mirror. */

import type { Plan, Point, Who } from "../data/format";

/** From the project's folder, with `/` between its parts. */
export type Path = string;

/** Texts that stand in for what is on disk. `null` is a file that is deleted. */
export type Drafts = Record<Path, string | null>;

export interface Problem {
  /** `null` if it is in no file of the project. */
  path: Path | null;
  /** Lines and columns count from 1, and columns count characters. Line 0 is the whole file. */
  from: [line: number, column: number];
  to: [line: number, column: number];
  is_error: boolean;
  message: string;
  help: string | null;
}

/** A file's exact text, with any byte-order mark and its own line endings. */
export interface DiskFile {
  path: Path;
  revision: string;
  text: string;
}

export interface FileChange {
  path: Path;
  /** The revision that was edited, or `null` for a new file. */
  base: string | null;
  /** `null` deletes it. */
  text: string | null;
}

export type Breakpoint = {
  /** `null` is any agent. */
  agent: Who | null;
} & (
  | {
      on: "start" | "abort";
      tree: string;
      /** After an edit it follows the nearest node with this label. */
      node: number;
      label: string;
    }
  | { on: "change"; key: string }
);

export type Order =
  /** Loads the files again. Agents go on where they were, if they can. */
  | { reload: Drafts }
  /** Replaces them all. */
  | { breakpoints: Breakpoint[] }
  /** `value` is written as in a file. An actor goes by its name. */
  | { set_key: { agent: Who; key: string; value: string } }
  /** For an attached game alone. A scene moves only by the `ticks` that it is asked for. */
  | "pause"
  | "resume"
  | "step"
  /** The rest are for a scene alone. This one takes a player over, or gives it back. */
  | { control: string | null }
  /** It holds until the next. `direction` is along X and Z, and is zero to stand. */
  | { steer: { direction: [number, number]; is_running: boolean; aim: Point | null } }
  | { use: string }
  | { noise: { at: Point; loudness: number } }
  /** A crate that stands on the ground there. `size` is its side, in metres. */
  | { obstacle: { at: Point; size: number } }
  | "clear_obstacles";

/** One tick, as `Frame` in `src/record/format`. Moves are whole poses, and facts repeat in a key frame. */
export interface Frame {
  time: number;
  is_key: boolean;
  trees: unknown[];
  scenery: unknown;
  moves: { who: Who; position: Point; heading: number }[];
  /** Each fact is an object with one member, such as `{ stance: … }`. */
  facts: [Who, Record<string, unknown>][];
  entries: { who: Who | null; name: string; text: string; detail: unknown }[];
}

/** The start of a run. All frames before it are void. */
export interface Opening {
  title: string;
  plan: Plan;
  /** `null` for an attached game. */
  scene: {
    path: Path;
    seed: number;
    /** In microseconds. */
    step: number;
    length: number;
    expectations: number;
    players: { name: string; abilities: string[] }[];
  } | null;
}

export interface News {
  /** Given when a run begins, and when an edit has made a scene start again. */
  opening: Opening | null;
  frames: Frame[];
  /** The breakpoint that was hit in these frames. */
  hit: { breakpoint: number; who: Who; time: number; text: string } | null;
  /** What came of the orders, for the user to read. */
  notices: { text: string; is_error: boolean }[];
  /** A scene is `running` until its time is up, and can be played on past that. */
  status: "running" | "paused" | "over" | "gone";
}

export interface Miss {
  seed: number;
  text: string;
  /** In microseconds. */
  time: number;
  agent: string | null;
  path: Path | null;
  line: number;
}

/** Each call is a POST of JSON to `api/NAME`. A refusal has a status of 400 or more, and its cause as text. */
export interface Calls {
  /** What differs from the revisions that the page knows. */
  files: {
    request: { known: Record<Path, string> };
    answer: {
      project: string;
      is_attached: boolean;
      changed: DiskFile[];
      removed: Path[];
      unreadable: { path: Path; cause: string }[];
    };
  };
  /** With any conflict nothing is written. */
  save: {
    request: { changes: FileChange[] };
    answer: { conflicts: Path[]; revisions: Record<Path, string | null> };
  };
  /** `scenes` gives the files that each scene loads, its own first. Names are looked up among those. */
  check: {
    request: { drafts: Drafts };
    answer: { problems: Problem[]; scenes: Record<Path, Path[]> };
  };
  /** What `foeman schema` prints, with the project's own nodes. */
  schema: { request: { drafts: Drafts }; answer: Record<string, unknown> };
  /** Starts a scene. Without one, it starts to watch the attached game afresh. */
  start: { request: { scene: Path | null; seed: number | null; drafts: Drafts }; answer: News };
  /** Carries out the orders. Then a scene plays up to `ticks` (at most 600), and stops at a hit. */
  live: { request: { orders: Order[]; ticks: number }; answer: News };
  /** Plays a scene on `seeds` seeds, from its own. */
  test: {
    request: { scene: Path; seeds: number; drafts: Drafts };
    answer: { expectations: number; misses: Miss[] };
  };
  /** The islands and near misses of the level of the scene that is playing. */
  survey: {
    request: Record<string, never>;
    answer: { at: Point; is_island: boolean; text: string }[];
  };
  /** On that level as it is now. Each end goes to the ground nearest to its height. */
  path: {
    request: { from: Point; to: Point };
    answer: { points: Point[]; length: number; is_complete: boolean };
  };
}

export class NoAnswer extends Error {}

export const causeOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export async function call<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name]["request"],
): Promise<Calls[Name]["answer"]> {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new NoAnswer("The server is gone. Is `foeman edit` still running?");
  });
  if (!response.ok) throw new Error((await response.text()).trim());
  return (await response.json()) as Calls[Name]["answer"];
}
