import type { Glyph } from "./palette";

const paths = new Map<string, Path2D>();

export function pathOf({ shape }: Glyph): Path2D {
  const path = paths.get(shape) ?? new Path2D(shape);
  paths.set(shape, path);
  return path;
}

/** A glyph to stand in text. */
export function icon({ shape, colour }: Glyph, paint: "fill" | "stroke"): Element {
  const make = (tag: string, attributes: Record<string, string>) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const picture = make("svg", { class: "icon", viewBox: "-8 -8 16 16", "aria-hidden": "true" });
  picture.append(make("path", { d: shape, fill: "none", "stroke-width": "1.6", [paint]: colour }));
  return picture;
}
