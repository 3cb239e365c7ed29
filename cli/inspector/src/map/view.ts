import type { Plan, Point } from "../data/format";
import { button, changeCheck, el, freshPen, onDrag, select } from "../dom";
import type { Shortcut } from "../shortcuts";
import { roundStep } from "../words";
import { Camera, type Pixel } from "./camera";
import { LevelPicture } from "./level";
import { Painter } from "./painter";
import { bandAround, EVERY_HEIGHT, findStoreys } from "./storeys";

export interface MapOwner {
  changed(): void;
  /** What the view is fitted to. */
  subject(): Point[];
  clicked(at: Pixel): void;
}

/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 4;

/** The map that both pages share: the level, with pan, zoom and a choice of storey. */
export class MapView {
  readonly camera = new Camera();
  readonly element: HTMLElement;
  band = EVERY_HEIGHT;
  pointer: Pixel | undefined;
  private isBandAutomatic = true;
  private level: LevelPicture | undefined;
  private readonly levelCanvas = el("canvas");
  private readonly canvas = el("canvas", { role: "img", "aria-label": "Map" });
  private readonly scaleBar = el("div", { class: "scale" });
  private readonly hasLevelChanged = changeCheck();
  private readonly hasViewChanged = changeCheck();

  constructor(
    public plan: Plan,
    private readonly owner: MapOwner,
  ) {
    const tools = el(
      "div",
      { class: "map-tools" },
      this.storeyChoice(),
      button("−", "Zoom out", () => this.zoom(1 / 1.4)),
      button("+", "Zoom in", () => this.zoom(1.4)),
      button("Fit", "Fit the view", () => this.fit()),
      button("Level", "Show the whole level", () => this.fit(this.levelCorners())),
    );
    this.element = el(
      "main",
      { class: "map" },
      this.levelCanvas,
      this.canvas,
      tools,
      this.scaleBar,
    );
    new ResizeObserver(() => owner.changed()).observe(this.element);
    this.listen();
  }

  private levelCorners(): Point[] {
    return [...this.plan.floors.flatMap((floor) => floor.corners), ...this.plan.walls.flat()];
  }

  private storeyChoice(): HTMLElement | false {
    const storeys = findStoreys(this.plan);
    const options = storeys.map(({ height }, at): [string, string] => [
      `${at}`,
      `Storey ${at + 1}, at ${(height / 100).toFixed(1)} m`,
    ]);
    const choose = (value: string) => {
      this.isBandAutomatic = value === "near";
      this.band = storeys[Number(value)]?.band ?? EVERY_HEIGHT;
      this.followSubject();
      this.owner.changed();
    };
    return (
      storeys.length > 1 &&
      select(
        "Storey",
        [["near", "Storeys in play"], ["all", "All storeys"], ...options.reverse()],
        choose,
      )
    );
  }

  /** Cuts away what is over and under the subject, unless a storey was chosen. */
  followSubject(): void {
    if (this.isBandAutomatic) this.band = bandAround(this.owner.subject());
  }

  private listen(): void {
    let [last, travelled]: [Pixel, number] = [[0, 0], 0];
    onDrag(this.canvas, (event, isFirst) => {
      const at = this.pixelOf(event);
      travelled = isFirst ? 0 : travelled + Math.hypot(at[0] - last[0], at[1] - last[1]);
      if (travelled > CLICK_SLACK) this.camera.pan(last[0] - at[0], last[1] - at[1]);
      last = at;
    });
    this.canvas.onclick = (event) =>
      travelled <= CLICK_SLACK && this.owner.clicked(this.pixelOf(event));
    this.canvas.onpointermove = this.canvas.onpointerleave = (event) => {
      this.pointer = event.type === "pointermove" ? this.pixelOf(event) : undefined;
      this.owner.changed();
    };
    const turnWheel = (event: WheelEvent) => {
      event.preventDefault();
      this.zoom(
        Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.0015 : 0.05)),
        this.pixelOf(event),
      );
    };
    this.element.addEventListener("wheel", turnWheel, { passive: false });
  }

  pixelOf(event: MouseEvent): Pixel {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  private zoom(factor: number, fixed?: Pixel): void {
    this.camera.zoom(factor, fixed);
    this.owner.changed();
  }

  private measure(): void {
    this.camera.width = Math.max(1, this.element.clientWidth);
    this.camera.height = Math.max(1, this.element.clientHeight);
  }

  fit(points = this.owner.subject()): void {
    this.measure();
    this.camera.fit(points);
    this.owner.changed();
  }

  shortcuts(): Shortcut[] {
    const pan = (right: number, down: number) => () => {
      this.camera.pan(60 * right, 60 * down);
      this.owner.changed();
    };
    const zoom = (factor: number) => () => this.zoom(factor);
    return [
      {
        shown: "W A S D",
        does: "Pan the map",
        keys: { w: pan(0, -1), a: pan(-1, 0), s: pan(0, 1), d: pan(1, 0) },
      },
      {
        shown: "+ − 0",
        does: "Zoom in, zoom out, fit",
        keys: { "+": zoom(1.4), "=": zoom(1.4), "-": zoom(1 / 1.4), "0": () => this.fit() },
      },
    ];
  }

  /** Starts a frame. The level is on a canvas of its own, which is redrawn only when the view moves. */
  begin(): Painter {
    this.measure();
    const { x, z, scale, width, height } = this.camera;
    if (this.hasLevelChanged(this.plan, ...this.band))
      this.level = new LevelPicture(this.plan, this.band);
    if (this.hasViewChanged(x, z, scale, width, height, devicePixelRatio, this.level)) {
      this.level?.draw(freshPen(this.levelCanvas, width, height), this.camera);
      const centimetres = roundStep(120 / scale);
      this.scaleBar.textContent = `${centimetres / 100} m`;
      this.scaleBar.style.width = `${centimetres * scale}px`;
    }
    return new Painter(freshPen(this.canvas, width, height), this.camera, this.band);
  }
}
