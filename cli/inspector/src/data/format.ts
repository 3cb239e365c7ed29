/** The JSON that the program writes. `src/record/format` says what each field means. */

/** Centimetres, Y up. */
export type Point = [number, number, number];
export type Who = number;

export interface Plan {
  floors: { corners: Point[]; area: string | null }[];
  links: { kind: string; from: Point; to: Point }[];
  walls: [Point, Point][];
  ground: Point[][];
}

export type Part =
  { tile: { slot: number; first: number; end: number } } | "geometry" | "links" | { chunk: string };

/** From this tick on a part of the level is this plan, or with `null` what it was at first. */
export type Patch = [tick: number, Part, Plan | null];

export interface Scenery {
  obstacles: Point[][];
  closed: string[];
}

export interface Identity {
  team: number | null;
  radius: number;
  is_agent: boolean;
  is_watched: boolean;
  sight: { radius: number; half_angle: number } | null;
}
export interface Status {
  is_alive: boolean;
  vitals: [string, number, number][];
  tags: string[];
}
export interface Stance {
  state: string | null;
  role: string | null;
  target: Who | null;
  ability: string | null;
}
export interface Claim {
  position: Point;
  radius: number;
}
export interface Pool {
  tag: string;
  budget: number | null;
  free: number;
  cooling: number;
  holders: Who[];
}
export interface Branch {
  tree: number;
  running: number[];
}
export type NodeEnding = "succeeded" | "failed" | "aborted" | "refused";
export type KeyValue = [text: string, position: Point | null];
export interface Known {
  source: Who;
  awareness: number;
  level: string;
  senses: string[];
  memory: [micros: number, position: Point] | null;
}
export interface Threat {
  target: Who | null;
  taunter: Who | null;
  rows: [Who, number][];
}
export interface Cooldown {
  id: string;
  is_reaction: boolean;
  until: number;
  length: number;
}

/** The one thing that last kept a node from running. `text` is about the node `by`. */
export interface Cause {
  by: number;
  kind:
    | "refused"
    | "failed"
    | "waiting"
    | "outranked"
    | "later"
    | "passed_over"
    | "finished"
    | "stopped"
    | "unknown";
  text: string;
  time: number;
  until: number | null;
  /** A cooldown other than `by` that would turn it away. */
  cooldown: [node: number, until: number] | null;
}

export interface Decision {
  time: number;
  set: string;
  chosen: string | null;
  thwarted: string | null;
  candidates: { id: string; score: number | null; reason: string }[];
}

export interface TreePicture {
  id: number;
  name: string;
  keys: string[];
  nodes: { depth: number; label: string; name: string | null; place: string; is_inline: boolean }[];
}

/** A node's place without its column, which a recording of version 1 lacks. */
export const lineOf = (place: string): string => place.replace(/(:\d+):\d+$/, "$1");

export interface Detail {
  noise?: { position: Point; loudness: number };
  query?: [batch: number, index: number];
  influence?: LayerPicture[];
}

export type Placed = [position: Point, heading: number | null];
export interface ContextPicture {
  name: string;
  members: Placed[];
}
export type Outcome = "survived" | "taken" | "off_navmesh" | { picked?: number; dropped?: number };

/** Thousandths, with a row for each item. */
export type Column = (number | null)[];
export interface TestPicture {
  name: string;
  line: number;
  is_yes_no: boolean;
  dropped: number;
  values: Column;
  scores: Column;
}
export interface OptionPicture {
  option: number;
  positions: Point[];
  outcomes: Outcome[];
  scores: Column;
  tests: TestPicture[];
}
export interface QueryPicture {
  name: string;
  contexts: ContextPicture[];
  options: OptionPicture[];
}

export interface Limit {
  min: number | null;
  max: number | null;
  is_for_any: boolean;
}
/** For each option, what each of its tests keeps. */
export type QueryLimits = (Limit | null)[][];

export interface Tactics {
  notes: [subject: string, text: string][];
  places: [kind: "slot" | "cover" | "peek" | "object", Point][];
}

export interface LayerPicture {
  name: string;
  /** In centimetres. */
  cell_size: number;
  /** A point of each cell's ground, and its value in hundredths. */
  cells: [Point, number][];
}
