import type { Actor } from "../../data/actor";
import type { Point } from "../../data/format";
import { changeCheck, checkbox, el, fill } from "../../dom";
import type { Pixel } from "../../map/camera";
import type { Painter } from "../../map/painter";
import { MapView } from "../../map/view";
import { drawContexts } from "../../query/points";
import type { QueryView } from "../../query/view";
import type { Part } from "../agent/section";
import type { Cursor } from "../cursor";
import { drawBody, drawLabel } from "./bodies";
import { type Figure, figuresAt } from "./figure";
import { drawClaim, drawPath, drawSight, drawTargetLine } from "./intents";
import { legend } from "./legend";
import { drawScenery } from "./scenery";
import { drawInfluence, drawPlaces, layerGlyph } from "./tactics";
import { beliefsOf, drawBelief, drawNoises } from "./traces";

const LAYERS = [
  "Sight",
  "Paths",
  "Targets",
  "Claims",
  "Influence",
  "Noises",
  "Tokens",
  "Labels",
  "Follow",
] as const;
type Layer = (typeof LAYERS)[number];

/** With more actors than this in view, only the chosen one and the targets are labelled. */
const CROWD = 40;
/** With more than this, only the chosen one's sight, path, claim and target are drawn. */
const HORDE = 300;
/** How many places of all the actors together the view is fitted to. */
const HAUNTS = 6000;
/** While a recording grows, the storeys in play are found again after so many ticks. */
const GROWTH = 30;

/** What a page adds to the map. */
export interface Overlay {
  /** Whom the camera stays with, in place of the chosen agent. */
  followed(): Actor | undefined;
  draw(painter: Painter): void;
  /** Says whether it had a use for the click. */
  clicked(at: Pixel): boolean;
}

/** The recording's map at the cursor. */
export class Scene {
  readonly map: MapView;
  readonly toggles = el("div", { class: "toggles", role: "group", "aria-label": "Layers" });
  private layers = new Set<Layer>(LAYERS.filter((layer) => layer !== "Follow"));
  private readonly hasSubjectChanged = changeCheck();
  private readonly legend: Part;
  private inView: Figure[] = [];

  constructor(
    private readonly cursor: Cursor,
    private readonly query: QueryView,
    private readonly overlay?: Overlay,
  ) {
    const { recording, changed } = cursor;
    const clicked = (at: Pixel) => {
      if (overlay?.clicked(at)) return;
      if (cursor.tab === "query") query.pin();
      else cursor.choose(this.figureAt(at)?.actor);
    };
    const subject = () =>
      cursor.tab === "query" && query.positions().length > 0 ? query.positions() : this.haunts();
    this.map = new MapView(recording.level.at(-1), { changed, subject, clicked });
    this.legend = legend(recording);
    this.map.addControl(this.legend.element);
    this.listLayers();
  }

  /** Shows the layers that another map showed. */
  copyLayers(other: Scene): void {
    this.layers = other.layers;
    this.listLayers();
  }

  private listLayers(): void {
    const toggle = (layer: Layer) =>
      checkbox(layer, this.has(layer), (on) => {
        if (on) this.layers.add(layer);
        else this.layers.delete(layer);
        this.cursor.changed();
      });
    fill(this.toggles, LAYERS.map(toggle));
  }

  /** Where the actors have been, and are now. */
  haunts(): Point[] {
    const { actors, lastTick } = this.cursor.recording;
    const each = Math.min(50, Math.ceil(HAUNTS / actors.length));
    const now = actors.flatMap((actor) => actor.pose(lastTick) ?? []);
    return [...actors.flatMap(({ poses }) => poses.samples(each)), ...now.map((at) => at.position)];
  }

  private has(layer: Layer): boolean {
    return this.layers.has(layer);
  }

  private figureAt([x, y]: Pixel): Figure | undefined {
    const gap = ({ at, radius }: Figure) => Math.hypot(at[0] - x, at[1] - y) - radius;
    return this.inView.filter((figure) => gap(figure) < 8).sort((a, b) => gap(a) - gap(b))[0];
  }

  update(): void {
    const { cursor, map } = this;
    const growth = Math.floor(cursor.recording.lastTick / GROWTH);
    if (this.hasSubjectChanged(cursor.tab === "query" && cursor.query, growth)) map.followSubject();
    const followed = this.overlay?.followed() ?? (this.has("Follow") ? cursor.actor : undefined);
    map.follow(followed?.pose(cursor.tick)?.position);
    map.plan = cursor.recording.level.at(cursor.tick);
    this.legend.update();
    const painter = map.begin();
    const scenery = cursor.recording.scenery.at(cursor.tick);
    if (scenery) drawScenery(painter, map.plan, scenery);
    const figures = figuresAt(cursor.recording, cursor.tick, map.camera);
    this.inView = [...figures.values()].filter(({ at, radius }) =>
      map.camera.shows(at, radius + 20),
    );
    const picture = cursor.tab === "query" ? cursor.query : undefined;
    if (this.has("Influence") && !picture) this.drawMaps(painter);
    if (picture) this.query.draw(painter, map.pointer);
    const isHorde = this.inView.length > HORDE;
    for (const figure of figures.values()) {
      const isWanted = !isHorde || figure.actor === cursor.actor;
      if (figure.isAlive && isWanted && !picture) this.drawIntents(painter, figure, figures);
    }
    if (this.has("Noises") && !picture) drawNoises(painter, cursor);
    for (const figure of this.inView) {
      painter.fadeFor(figure.position, picture ? 0.55 : 1);
      drawBody(painter, cursor.recording, figure, figure.actor === cursor.actor);
    }
    painter.pen.globalAlpha = 1;
    this.overlay?.draw(painter);
    if (picture) drawContexts(painter, picture.contexts);
    else this.drawLabels(painter);
  }

  private drawMaps(painter: Painter): void {
    const { recording, tick } = this.cursor;
    const names = [...recording.layerNames];
    for (const layer of recording.influence.at(tick) ?? [])
      drawInfluence(painter, layer, layerGlyph(names.indexOf(layer.name)));
  }

  private drawIntents(painter: Painter, figure: Figure, figures: Map<Actor, Figure>): void {
    const { recording, tick, actor } = this.cursor;
    painter.fadeFor(figure.position);
    if (this.has("Sight")) drawSight(painter, figure, figure.actor === actor);
    if (this.has("Claims")) drawClaim(painter, figure, tick);
    if (this.has("Claims")) drawPlaces(painter, figure, tick);
    if (this.has("Paths")) drawPath(painter, figure, tick, figure.actor === actor);
    const target = recording.actor(figure.stance?.target);
    const targetFigure = target && figures.get(target);
    if (this.has("Targets") && targetFigure) drawTargetLine(painter, figure, targetFigure, tick);
  }

  private drawLabels(painter: Painter): void {
    const { cursor, map } = this;
    const hovered = map.pointer && this.figureAt(map.pointer);
    const shown = this.inView.filter(({ position }) => painter.isOnStorey(position));
    for (const {
      at: [x, y],
      radius,
    } of shown)
      painter.reserve(x - radius, y - radius, x + radius, y + radius);
    const poolsOf = ({ actor }: Figure) =>
      (this.has("Tokens") && actor.pools.at(cursor.tick)) || [];
    const beliefs = this.has("Labels") && cursor.actor?.pose(cursor.tick) ? beliefsOf(cursor) : [];
    for (const belief of beliefs) drawBelief(painter, belief);
    // Those who matter most have the first pick of the room.
    const first = shown.filter((figure) => figure.actor === cursor.actor || figure === hovered);
    const targets = shown.filter((figure) => poolsOf(figure).length > 0).slice(0, CROWD);
    const others = this.has("Labels") && shown.length <= CROWD ? shown : [];
    for (const figure of new Set([...first, ...targets, ...others])) {
      const isNeeded = first.includes(figure) || (targets.includes(figure) && others.length > 0);
      drawLabel(painter, figure, cursor.tick, poolsOf(figure), isNeeded);
    }
    for (const { position, text, colour } of beliefs)
      painter.label(map.camera.toPixel(position), 10, [[text, colour]]);
  }
}
