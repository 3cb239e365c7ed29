import { type Additions, Inspector } from "../../replay/inspector";
import type { News, Opening, Order } from "../protocol";
import { History } from "./history";
import { GamePace, type Pace, ScenePace } from "./pace";

/** The least width of the first view, in centimetres. */
const LEAST_VIEW = 2400;
/** A level up to so many times as wide as that is first shown whole. */
const SMALL_LEVEL = 4;
/** A smaller change in the map's size, as for a banner, leaves the view as it is. */
const RESIZE = 0.2;

/** One playing of a scene, or one watch of a game, and the inspector that shows it. */
export class Run {
  readonly history: History;
  readonly inspector: Inspector;
  readonly pace: Pace;
  readonly scene: Opening["scene"];
  status: News["status"] = "running";
  /** The breakpoint that stopped it, until it runs on. */
  hit: News["hit"] = null;
  /** Whom to choose as soon as there is an actor of this name. */
  awaited: string | undefined;
  /** Whether the scene's time has been up. It stops there once, and can be played on. */
  hasEnded = false;
  /** The view as it was last fitted. */
  private fitted: { x: number; z: number; scale: number; side: number } | undefined;

  constructor(
    { title, plan, scene }: Opening,
    additions: Omit<Additions, "source">,
    turned: (order?: Order) => void,
  ) {
    this.scene = scene;
    this.history = new History(title, plan);
    const timed = {
      now: () => this.history.timeOf(Infinity),
      speed: () => this.cursor.speed,
      isHeld: () => this.hit !== null,
      turned: (isRunning: boolean, order?: Order) => {
        if (isRunning) this.hit = null;
        this.cursor.changed();
        turned(order);
      },
    };
    this.pace = scene ? new ScenePace(timed, scene.step) : new GamePace(timed);
    this.inspector = new Inspector(this.history, { ...additions, source: this.pace });
  }

  get cursor() {
    return this.inspector.cursor;
  }

  get map() {
    return this.inspector.scene.map;
  }

  /** Takes up the view of the run before, so that a restart moves nothing but the actors. */
  inherit(old: Run): void {
    this.inspector.scene.copyLayers(old.inspector.scene);
    [this.cursor.speed, this.cursor.tab] = [old.cursor.speed, old.cursor.tab];
    if (old.scene?.path !== this.scene?.path) return;
    Object.assign(this.map.camera, old.map.camera);
    [this.fitted, this.awaited] = [old.fitted, old.cursor.actor?.name];
  }

  /** Whether these frames follow on from the last, as they do unless another page plays too. */
  isNext({ frames: [first] }: News): boolean {
    if (!first || !this.scene || this.history.lastTick < 0) return true;
    const gap = first.time - this.history.timeOf(Infinity);
    return gap >= 0 && gap < this.scene.step * 1.5;
  }

  take(news: News): void {
    const { history, cursor } = this;
    const wasAtEnd = cursor.isAtEnd;
    for (const frame of news.frames) history.add(frame);
    this.status = news.status;
    this.pace.heard(news);
    if (wasAtEnd) cursor.show(Infinity);
    else cursor.tick = Math.max(cursor.tick, history.firstTick);
    const awaited = this.awaited === undefined ? undefined : history.named(this.awaited);
    if (awaited) [cursor.actor, this.awaited] = [awaited, undefined];
    if (!history.actor(cursor.actor?.who)) cursor.actor = history.firstAgent();
    // A game may have been told to go on by its own means.
    if (!this.scene && news.status !== "paused") this.hit = null;
    this.hit = news.hit ?? this.hit;
    if (news.hit) this.showHit();
    cursor.changed();
  }

  /** No more will be heard of it. */
  halt(): void {
    this.take({ opening: null, frames: [], hit: null, notices: [], status: "gone" });
  }

  showHit(): void {
    if (!this.hit) return;
    this.cursor.show(this.history.tickAt(this.hit.time));
    this.cursor.choose(this.history.actor(this.hit.who));
  }

  /** Goes on from the newest tick, wherever the cursor was. */
  resume(): void {
    this.cursor.show(Infinity);
    this.pace.run();
  }

  step(): void {
    this.cursor.show(Infinity);
    this.pace.step();
  }

  /** Fits the view once there are actors, and again if the map is resized before it has been moved. */
  keepFitted(): void {
    const { map, fitted } = this;
    const { camera } = map;
    const side = Math.min(camera.width, camera.height);
    if (this.history.actors.length === 0) return;
    if (fitted) {
      const isMoved =
        camera.x !== fitted.x || camera.z !== fitted.z || camera.scale !== fitted.scale;
      if (isMoved || Math.abs(side / fitted.side - 1) < RESIZE) return;
    }
    const haunts = this.inspector.scene.haunts();
    map.fit([...haunts, ...map.levelCorners()]);
    if (side / camera.scale > LEAST_VIEW * SMALL_LEVEL) map.fit(haunts);
    camera.scale = Math.min(camera.scale, side / LEAST_VIEW);
    this.fitted = { x: camera.x, z: camera.z, scale: camera.scale, side };
  }
}
