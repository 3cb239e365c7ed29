import type { Actor } from "../../data/actor";
import type { Point } from "../../data/format";
import type { Painter } from "../../map/painter";
import { ACCENT } from "../../palette";
import { isTyping } from "../../shortcuts";
import type { Order } from "../protocol";
import type { Run } from "./run";

/** By where the keys lie, whatever the layout calls them. Along X and Z. */
const MOVES: Record<string, [number, number]> = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
};
/** The least zoom for a fight, in pixels to a centimetre. */
const FIGHT_SCALE = 0.26;

/** The keyboard and the mouse, while they drive one of a scene's players. */
export class Hands {
  /** The name of the player that is taken over. */
  name: string | undefined;
  private run: Run | undefined;
  private readonly held = new Set<string>();
  private isWalking = false;
  private lastSteer = "";

  constructor(
    private readonly send: (order: Order) => void,
    private readonly changed: () => void,
  ) {}

  get actor(): Actor | undefined {
    return this.name === undefined ? undefined : this.run?.history.named(this.name);
  }

  get abilities(): string[] {
    return this.run?.scene?.players.find(({ name }) => name === this.name)?.abilities ?? [];
  }

  /** The player stays taken over through a restart, if the scene still has it. */
  enter(run: Run | undefined): void {
    const isSameScene = run?.scene?.path === this.run?.scene?.path;
    [this.run, this.lastSteer] = [run, ""];
    if (!isSameScene || !run?.scene?.players.some(({ name }) => name === this.name))
      this.name = undefined;
    if (this.name !== undefined) this.send({ control: this.name });
  }

  takeOver(name: string): void {
    if (!this.run) return;
    [this.name, this.lastSteer] = [name, ""];
    this.send({ control: name });
    this.run.map.camera.scale = Math.max(this.run.map.camera.scale, FIGHT_SCALE);
    this.run.cursor.openTab("agent");
    this.run.resume();
  }

  giveBack(): void {
    if (this.name === undefined) return;
    this.name = undefined;
    this.held.clear();
    this.send({ control: null });
    this.run?.cursor.changed();
    this.changed();
  }

  use(slot: number): void {
    const ability = this.abilities[slot];
    if (ability !== undefined && this.run?.cursor.isAtEnd) this.send({ use: ability });
  }

  /** The order to steer, if anything has changed since the last. */
  orders(): Order[] {
    if (this.name === undefined) return [];
    const along = (axis: 0 | 1) =>
      [...this.held].reduce((sum, code) => sum + (MOVES[code]?.[axis] ?? 0), 0);
    const direction: [number, number] = [along(0), along(1)];
    const steer = { direction, is_running: !this.isWalking, aim: this.aim() };
    const json = JSON.stringify(steer);
    if (json === this.lastSteer) return [];
    this.lastSteer = json;
    return [{ steer }];
  }

  private aim(): Point | null {
    const [map, pose] = [this.run?.map, this.actor?.pose(this.run?.history.lastTick ?? 0)];
    if (!map?.pointer || !pose) return null;
    return map.camera.toPoint(map.pointer, pose.position[1]).map(Math.round) as Point;
  }

  draw(painter: Painter): void {
    const [pointer, pose] = [this.run?.map.pointer, this.actor?.pose(this.run?.cursor.tick ?? 0)];
    if (!pointer || !pose) return;
    const from = painter.camera.toPixel(pose.position);
    painter.line([from, pointer], { stroke: `${ACCENT}40`, dash: [2, 5] });
    painter.circle(pointer, 9, { stroke: ACCENT, width: 1.5 });
  }

  /** It hears the keys and the map's clicks before the inspector does. */
  listen(panel: HTMLElement, signal: AbortSignal): void {
    const options = { capture: true, signal };
    const isOnMap = ({ target }: Event) =>
      this.name !== undefined && target instanceof Element && target.matches(".map canvas");
    const press = (event: MouseEvent) => {
      if (!isOnMap(event)) return;
      event.stopPropagation();
      if (event.type === "contextmenu") event.preventDefault();
      if (event.type === "mousedown") this.use([0, -1, 1][event.button] ?? -1);
    };
    for (const type of ["pointerdown", "mousedown", "click", "contextmenu"] as const)
      panel.addEventListener(type, press, options);
    panel.addEventListener("keydown", (event) => this.pressKey(event), options);
    const release = (event: KeyboardEvent) => {
      this.held.delete(event.code);
      this.isWalking = event.shiftKey;
    };
    addEventListener("keyup", release, options);
    // No release is heard once the focus has left the window.
    panel.addEventListener("focusout", () => this.held.clear(), options);
  }

  private pressKey(event: KeyboardEvent): void {
    if (this.name === undefined || isTyping(event)) return;
    this.isWalking = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const digit = /^Digit([1-9])$/.exec(event.code)?.[1];
    if (event.code in MOVES) this.held.add(event.code);
    else if (event.key === "Escape") this.giveBack();
    else if (!digit) return;
    else if (!event.repeat) this.use(Number(digit) - 1);
    event.preventDefault();
  }
}
