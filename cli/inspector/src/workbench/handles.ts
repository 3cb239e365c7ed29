import type { ContextPicture, Placed, Plan, Point } from "../data/format";
import { changeCheck, el, fill, onDrag } from "../dom";
import { floorHeight } from "../map/storeys";
import type { MapView } from "../map/view";
import type { Engine } from "./engine";

/** Centimetres that an arrow key moves a member, and degrees that Q or E turns it. */
const STEP = 50;
const TURN = 15;
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** The querier and the contexts' members, as buttons on the map that can be dragged and turned. */
export class Handles {
  readonly element = el("div", { class: "handles" });
  private contexts: ContextPicture[] = [];
  private buttons: { name: string; index: number; button: HTMLElement }[] = [];
  private readonly hasCastChanged = changeCheck();

  constructor(
    private readonly plan: Plan,
    private readonly map: MapView,
    private readonly engine: Engine,
  ) {}

  members(name: string): Placed[] {
    return this.contexts.find((context) => context.name === name)?.members ?? [];
  }

  show(contexts: ContextPicture[]): void {
    this.contexts = contexts;
    if (
      this.hasCastChanged(
        JSON.stringify(contexts.map(({ name, members }) => [name, members.length])),
      )
    ) {
      this.buttons = contexts.flatMap(({ name, members }) =>
        members.map((_, index) => ({
          name,
          index,
          button: this.handle(name, index, members.length),
        })),
      );
      fill(
        this.element,
        this.buttons.map(({ button }) => button),
      );
    }
    for (const { name, index, button } of this.buttons) {
      const [position, heading] = this.members(name)[index] ?? [];
      const [x, y] = this.map.camera.toPixel(position ?? [0, 0, 0]);
      button.style.translate = `${x}px ${y}px`;
      button.style.setProperty("--heading", `${heading ?? 0}deg`);
      button.classList.toggle("facing", typeof heading === "number");
    }
  }

  private handle(name: string, index: number, siblings: number): HTMLElement {
    const text = siblings > 1 ? `${name} ${index + 1}` : name;
    const button = el(
      "button",
      {
        type: "button",
        class: name === "self" ? "handle querier" : "handle",
        title: "Drag to move, with Shift to turn",
      },
      el("span", {}, text),
    );
    const change = (edit: (old: Placed) => Placed) => {
      const members = this.engine.contexts.get(name) ?? this.members(name);
      this.engine.contexts.set(
        name,
        members.map((old, at) => (at === index ? edit(old) : old)),
      );
      void this.engine.run();
    };
    const grounded = (point: Point) =>
      point.with(1, floorHeight(this.plan, this.map.band, point)).map(Math.round) as Point;
    onDrag(button, (event, isFirst) => {
      if (isFirst) return;
      change(([position, heading]) => {
        const to = this.map.camera.toPoint(this.map.pixelOf(event), position[1]);
        const towards = (Math.atan2(to[2] - position[2], to[0] - position[0]) * 180) / Math.PI;
        return event.shiftKey ? [position, Math.round(towards)] : [grounded(to), heading];
      });
    });
    button.onkeydown = (event) => {
      const [right = 0, down = 0] = ARROWS.get(event.key) ?? [];
      const turn = event.key === "e" ? TURN : event.key === "q" ? -TURN : 0;
      const step = event.shiftKey ? 5 * STEP : STEP;
      if (turn) change(([position, heading]) => [position, (heading ?? 0) + turn]);
      else if (right || down)
        change(([[x, y, z], heading]) => [
          grounded([x + right * step, y, z + down * step]),
          heading,
        ]);
      else return;
      event.preventDefault();
    };
    return button;
  }
}
