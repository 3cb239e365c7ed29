import type { Plan, Point } from "../data/format";
import { button, changeCheck, el, freshPen, onDrag, select, watchSize } from "../dom";
import type { Shortcut } from "../shortcuts";
import { roundStep } from "../words";
import { Camera, type Pixel } from "./camera";
import type { Box } from "./labels";
import { drawGrid, LevelPicture } from "./level";
import { Painter } from "./painter";
import { bandAround, EVERY_HEIGHT, findStoreys, isInBand } from "./storeys";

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
  private isFollowing = false;
  private readonly storeys: ReturnType<typeof findStoreys>;
  private readonly storeyList: HTMLSelectElement;
  private readonly size: { width: number; height: number };
  /** What lies over the map, and where, so that labels keep off it. */
  private readonly controls = new Map<HTMLElement, Box>();
  private readonly controlWatcher = new ResizeObserver(() => this.measureControls());
  private readonly hasFollowedChanged = changeCheck();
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
    this.storeys = findStoreys(plan);
    this.storeyList = this.storeyChoice();
    const tools = el(
      "div",
      { class: "map-tools" },
      this.storeys.length > 1 && this.storeyList,
      button("−", "Zoom out", () => this.zoom(1 / 1.4)),
      button("+", "Zoom in", () => this.zoom(1.4)),
      button("Fit", "Fit the view", () => this.fit()),
      button("Level", "Show the whole level", () => this.fit(this.levelCorners())),
    );
    this.element = el("div", { class: "map" }, this.levelCanvas, this.canvas);
    this.size = watchSize(this.element, () => this.measureControls());
    for (const control of [tools, this.scaleBar]) this.addControl(control);
    this.listen();
  }

  addControl(control: HTMLElement): void {
    this.element.append(control);
    this.controls.set(control, [0, 0, 0, 0]);
    this.controlWatcher.observe(control);
  }

  /** Lets go of the controls, which may outlive it. */
  dispose(): void {
    this.controlWatcher.disconnect();
  }

  private measureControls(): void {
    for (const control of this.controls.keys()) {
      const { offsetLeft: left, offsetTop: top } = control;
      this.controls.set(control, [
        left,
        top,
        left + control.offsetWidth,
        top + control.offsetHeight,
      ]);
    }
    this.owner.changed();
  }

  levelCorners(): Point[] {
    return [...this.plan.floors.flatMap((floor) => floor.corners), ...this.plan.walls.flat()];
  }

  private storeyChoice(): HTMLSelectElement {
    const options = this.storeys.map(({ height }, at): [string, string] => [
      `${at}`,
      `Storey ${at + 1}, at ${(height / 100).toFixed(1)} m`,
    ]);
    const choose = (value: string) => {
      this.band = this.storeys[Number(value)]?.band ?? EVERY_HEIGHT;
      this.followSubject();
      this.owner.changed();
    };
    return select(
      "Storey",
      [["near", "Storeys in play"], ["all", "All storeys"], ...options.reverse()],
      choose,
    );
  }

  /** Cuts away what is over and under the subject, unless a storey was chosen. */
  followSubject(): void {
    if (this.storeyList.value === "near") this.band = bandAround(this.owner.subject());
  }

  /**
   * Keeps a point in the middle, on its own storey. A storey that is chosen meanwhile holds until
   * the point goes to another. Without a point the view is free again.
   */
  follow(point: Point | undefined): void {
    const storey = point && this.storeys.findIndex(({ band }) => isInBand(band, point));
    this.isFollowing = point !== undefined;
    const hasChanged = this.hasFollowedChanged(storey);
    if (!point) return void (hasChanged && this.followSubject());
    [this.camera.x, , this.camera.z] = point;
    const list = this.storeyList;
    if (list.value === "all" || (list.value !== "near" && !hasChanged)) return;
    if (list.value !== "near") list.value = `${storey}`;
    this.band = this.storeys[storey ?? -1]?.band ?? EVERY_HEIGHT;
  }

  /** Puts a point in the middle, on a storey that shows it. */
  lookAt(point: Point): void {
    [this.camera.x, , this.camera.z] = point;
    const storey = this.storeys.findIndex(({ band }) => isInBand(band, point));
    if (!isInBand(this.band, point) && this.storeys.length > 1) {
      this.storeyList.value = `${storey}`;
      this.band = this.storeys[storey]?.band ?? EVERY_HEIGHT;
    }
    this.owner.changed();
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
    this.camera.width = Math.max(1, this.size.width || this.element.clientWidth);
    this.camera.height = Math.max(1, this.size.height || this.element.clientHeight);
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
    if (
      this.hasViewChanged(
        x,
        z,
        scale,
        width,
        height,
        devicePixelRatio,
        this.level,
        this.isFollowing,
      )
    ) {
      const pen = freshPen(this.levelCanvas, width, height);
      this.level?.draw(pen, this.camera);
      if (this.isFollowing) drawGrid(pen, this.camera);
      const centimetres = roundStep(120 / scale);
      this.scaleBar.textContent = `${centimetres / 100} m`;
      this.scaleBar.style.width = `${centimetres * scale}px`;
    }
    const pen = freshPen(this.canvas, width, height);
    return new Painter(pen, this.camera, this.band, [...this.controls.values()]);
  }
}
