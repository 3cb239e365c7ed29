import type { OptionPicture, Outcome, Point, QueryLimits, QueryPicture } from "../data/format";
import { changeCheck, type Child, el, fill, muted, select } from "../dom";
import { icon } from "../glyph";
import type { Pixel } from "../map/camera";
import type { Painter } from "../map/painter";
import { filterGlyph, type Glyph, OFF_NAVMESH, scoreColour, TAKEN } from "../palette";
import { count } from "../words";
import { itemTable } from "./item-table";
import { drawPoints, itemAt, spacingOf } from "./points";
import { hasPassed, pickedAs, ranking, type Shading, shading, successor, testName } from "./run";

/** One run of a query: its points on the map, and the panel that explains them. */
export class QueryView {
  readonly element: HTMLElement;
  private readonly options = el("div");
  private readonly summary = el("p", { class: "tally" });
  private readonly tests = el("div", {
    class: "tests",
    role: "radiogroup",
    "aria-label": "Colour by",
  });
  private readonly ramp = el("div", { class: "ramp" });
  private readonly rank = el("input", {
    type: "number",
    min: "1",
    value: "1",
    "aria-label": "Rank of the point",
  });
  private readonly item = el("div", { class: "item" });
  private readonly hasQueryChanged = changeCheck();
  private readonly hasRunChanged = changeCheck();
  private readonly haveTestsChanged = changeCheck();
  private readonly haveOptionsChanged = changeCheck();
  private readonly hasItemChanged = changeCheck();
  /** The option and test that were chosen. Without them, the last option and the total. */
  private chosenOption: number | undefined;
  private chosenTest: number | undefined;
  private dropCounts: HTMLElement[] = [];
  private shown:
    { option: OptionPicture; shading: Shading; spacing: number; ranked: number[] } | undefined;
  private hovered: number | undefined;
  /** The item that was clicked, among the points that it was last seen with. */
  private pinned: { item: number; among: Point[] } | undefined;
  private limits: QueryLimits[number] | undefined;

  constructor(private readonly changed: () => void) {
    this.rank.oninput = () => {
      this.pinned = undefined;
      changed();
    };
    const point = el(
      "h3",
      {},
      "Point",
      el("label", { class: "aside" }, "under the cursor, or of rank ", this.rank),
    );
    this.element = el(
      "div",
      { class: "query" },
      this.options,
      this.summary,
      el("h3", {}, "Colour by"),
      this.tests,
      this.ramp,
      point,
      this.item,
    );
  }

  positions(): Point[] {
    return this.shown?.option.positions ?? [];
  }

  /** Keeps the point under the cursor in the table, through later runs too. */
  pin(item = this.hovered): void {
    if (item === undefined || !this.shown) return;
    this.pinned = { item, among: this.shown.option.positions };
    this.rank.value = `${this.shown.ranked.indexOf(item) + 1}`;
  }

  show(picture: QueryPicture | undefined, limits?: QueryLimits): void {
    if (this.hasQueryChanged(picture?.name) && this.pinned)
      [this.pinned, this.rank.value] = [undefined, "1"];
    const options = picture?.options ?? [];
    if (this.haveOptionsChanged(picture?.name, options.length)) this.listOptions(options);
    const option = options[this.chosenOption ?? options.length - 1];
    this.element.hidden = !option;
    this.limits = limits?.[this.chosenOption ?? options.length - 1];
    if (option && this.haveTestsChanged(option.tests.map((test) => test.name).join()))
      this.listTests(option);
    if (!this.hasRunChanged(option, this.chosenTest)) return;
    this.shown = option && {
      option,
      shading: shading(option, this.chosenTest),
      spacing: spacingOf(option.positions),
      ranked: ranking(option),
    };
    if (!this.shown) return;
    this.describe(this.shown.option, this.shown.shading);
    const kept = this.pinned && successor(this.pinned.item, this.pinned.among, this.positions());
    if (kept !== undefined) this.pin(kept);
  }

  private listOptions(options: OptionPicture[]): void {
    this.chosenOption = undefined;
    const names = options.map(({ option }, at): [string, string] => [
      `${at}`,
      option === 0 ? "First option" : `Fallback ${option}`,
    ]);
    const choose = (value: string) => {
      this.chosenOption = Number(value);
      this.changed();
    };
    fill(this.options, [options.length > 1 && select("Option", names.reverse(), choose)]);
  }

  private listTests({ tests }: OptionPicture): void {
    this.chosenTest = undefined;
    this.dropCounts = tests.map(() => el("span"));
    const row = (test: number | undefined, content: Child) => {
      const input = el("input", { type: "radio", name: "test" });
      input.checked = test === undefined;
      input.onchange = () => {
        this.chosenTest = test;
        this.changed();
      };
      return el("label", {}, input, content);
    };
    fill(this.tests, [
      row(undefined, "total"),
      ...this.dropCounts.map((content, test) => row(test, content)),
    ]);
  }

  private describe({ outcomes, tests }: OptionPicture, { title, ends }: Shading): void {
    const note = (wanted: Outcome, glyph: Glyph, words: string) => {
      const found = outcomes.filter((outcome) => outcome === wanted).length;
      return (
        found > 0 &&
        el("span", { class: "aside" }, icon(glyph, "stroke"), `${count(found)} ${words}`)
      );
    };
    const picked = outcomes.filter((outcome) => pickedAs(outcome) !== undefined).length;
    const tally = `${count(outcomes.filter(hasPassed).length)} of ${count(outcomes.length)} points passed, ${count(picked)} picked`;
    fill(this.summary, [
      tally,
      note("off_navmesh", OFF_NAVMESH, "off the navmesh"),
      note("taken", TAKEN, "claimed by others"),
    ]);
    this.dropCounts.forEach((row, at) => {
      const test = tests[at];
      if (test)
        fill(row, [
          testName(test),
          test.dropped > 0 &&
            el(
              "span",
              { class: "aside" },
              `dropped ${count(test.dropped)}`,
              icon(filterGlyph(at), "stroke"),
            ),
        ]);
    });
    this.ramp.style.setProperty(
      "--ramp",
      `linear-gradient(90deg,${[0, 0.25, 0.5, 0.75, 1].map(scoreColour).join()})`,
    );
    fill(this.ramp, [el("span", {}, ends[0]), muted(title), el("span", {}, ends[1])]);
    this.rank.max = `${outcomes.length}`;
  }

  draw(painter: Painter, pointer: Pixel | undefined): void {
    if (!this.shown) return;
    const { option, shading, spacing, ranked } = this.shown;
    this.hovered = pointer && itemAt(painter, option, pointer);
    const item = this.hovered ?? ranked[Math.min(ranked.length, this.rank.valueAsNumber || 1) - 1];
    drawPoints(painter, option, shading, spacing, item);
    if (this.hasItemChanged(option, item, this.limits))
      fill(this.item, itemTable(option, item ?? -1, this.limits));
  }
}
