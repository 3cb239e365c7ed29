import type { Actor } from "../../data/actor";
import type { Plan } from "../../data/format";
import { ChangingLevel } from "../../data/level";
import { changeCheck, checkbox, el } from "../../dom";
import { icon } from "../../glyph";
import type { Pixel } from "../../map/camera";
import type { Painter } from "../../map/painter";
import { MapView } from "../../map/view";
import { drawContexts } from "../../query/points";
import type { QueryView } from "../../query/view";
import type { Cursor } from "../cursor";
import { drawBody, drawLabel } from "./bodies";
import { type Figure, figuresAt } from "./figure";
import { drawClaim, drawPath, drawSight, drawTargetLine } from "./intents";
import { drawScenery } from "./scenery";
import { drawInfluence, drawPlaces, layerGlyph } from "./tactics";
import { drawBeliefs, drawNoises } from "./traces";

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
const MAX_LEGEND_STATES = 12;

/** The recording's map at the cursor. */
export class Scene {
  readonly map: MapView;
  readonly toggles: HTMLElement;
  private readonly layers = new Set<Layer>(LAYERS.filter((layer) => layer !== "Follow"));
  private readonly hasSubjectChanged = changeCheck();
  private readonly level: ChangingLevel;
  private inView: Figure[] = [];

  constructor(
    plan: Plan,
    private readonly cursor: Cursor,
    private readonly query: QueryView,
  ) {
    const { recording, changed } = cursor;
    this.level = new ChangingLevel(plan, recording.index.patches);
    const clicked = (at: Pixel) =>
      cursor.tab === "query" ? query.pin() : cursor.choose(this.figureAt(at)?.actor);
    const haunts = recording.actors.flatMap((actor) => actor.samples(50));
    const subject = () =>
      cursor.tab === "query" && query.positions().length > 0 ? query.positions() : haunts;
    this.map = new MapView(plan, { changed, subject, clicked });
    const toggle = (layer: Layer) =>
      checkbox(layer, this.has(layer), (on) => {
        if (on) this.layers.add(layer);
        else this.layers.delete(layer);
        changed();
      });
    this.toggles = el(
      "div",
      { class: "toggles", role: "group", "aria-label": "Layers" },
      ...LAYERS.map(toggle),
    );
    const teams = [...recording.teams].map(([team, glyph]) =>
      el("span", {}, icon(glyph, "stroke"), team === null ? "no team" : `team ${team}`),
    );
    const states = [...recording.states]
      .slice(0, MAX_LEGEND_STATES)
      .map(([state, glyph]) => el("span", {}, icon(glyph, "fill"), state));
    const maps = [...recording.layerNames].map((name, order) =>
      el("span", {}, icon(layerGlyph(order), "fill"), name),
    );
    this.map.element.append(el("div", { class: "legend" }, ...teams, ...states, ...maps));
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
    const followed = this.has("Follow") && cursor.actor?.pose(cursor.tick);
    if (followed) [map.camera.x, , map.camera.z] = followed.position;
    if (this.hasSubjectChanged(cursor.tab === "query" && cursor.query)) map.followSubject();
    map.plan = this.level.at(cursor.tick);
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
    for (const figure of figures.values()) {
      if (figure.isAlive && !picture) this.drawIntents(painter, figure, figures);
    }
    if (this.has("Noises") && !picture) drawNoises(painter, cursor);
    for (const figure of this.inView) {
      painter.fadeFor(figure.position, picture ? 0.55 : 1);
      drawBody(painter, cursor.recording, figure, figure.actor === cursor.actor);
    }
    painter.pen.globalAlpha = 1;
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
      painter.reserve(x - radius, y - radius, x + radius, y + radius, true);
    const poolsOf = ({ actor }: Figure) =>
      (this.has("Tokens") && actor.pools.at(cursor.tick)) || [];
    const isWanted = (figure: Figure) =>
      figure === hovered || figure.actor === cursor.actor || poolsOf(figure).length > 0;
    const others =
      this.has("Labels") && shown.length <= CROWD
        ? shown.filter((figure) => !isWanted(figure))
        : [];
    for (const figure of shown.filter(isWanted))
      drawLabel(painter, figure, cursor.tick, poolsOf(figure), true);
    for (const figure of others) drawLabel(painter, figure, cursor.tick, [], false);
    if (this.has("Labels") && cursor.actor?.pose(cursor.tick)) drawBeliefs(painter, cursor);
  }
}
