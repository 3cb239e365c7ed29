/** Finds room on the map for labels, so that no two overlap. */

import type { Pixel } from "./camera";

export type Box = [left: number, top: number, right: number, bottom: number];

/** Where a label may go, best first. */
const SIDES: Pixel[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, -1],
  [1, -1],
  [-1, 1],
];

/** How much farther from its spot than need be a label may stand, and one that must be shown. */
const NEAR = [0, 20, 44];
const FAR = [...NEAR, 72, 104, 140];

const meets = (boxes: Box[], left: number, top: number, right: number, bottom: number) =>
  boxes.some((box) => left < box[2] && right > box[0] && top < box[3] && bottom > box[1]);

export class LabelRoom {
  /** Bodies and points, which only a label that must be shown may cover. */
  readonly marks: Box[] = [];
  /** Labels and controls, which nothing may cover. */
  private readonly texts: Box[];

  constructor(
    private readonly width: number,
    private readonly height: number,
    controls: Box[],
  ) {
    this.texts = [...controls];
  }

  /** Takes room at least `gap` from a spot, and gives it with the line that leads there. */
  take([x, y]: Pixel, gap: number, [width, height]: Pixel, isNeeded: boolean) {
    const search = (reaches: number[], marks: Box[]) => {
      for (const reach of reaches) {
        for (const [across, down] of SIDES) {
          const unit = across && down ? Math.SQRT1_2 : 1;
          const out = (far: number): Pixel => [x + across * unit * far, y + down * unit * far];
          const end = out(gap + reach);
          const left = Math.round(end[0] + ((across - 1) * width) / 2);
          const top = Math.round(end[1] + ((down - 1) * height) / 2);
          const box: Box = [left, top, left + width, top + height];
          if (left < 0 || top < 0 || box[2] > this.width || box[3] > this.height) continue;
          if (meets(this.texts, ...box) || meets(marks, ...box)) continue;
          this.texts.push(box);
          return { left, top, leader: [out(gap - 5), end] };
        }
      }
      return undefined;
    };
    return search(NEAR, this.marks) ?? (isNeeded ? search(FAR, []) : undefined);
  }
}
