/** Elements are only ever made here, from text nodes, so no name can become markup. */

export type Child = Node | string | null | undefined | false;

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const name in attributes) element.setAttribute(name, attributes[name] ?? "");
  for (const child of children) if (child) element.append(child);
  return element;
}

export function fill(element: Element, children: Child[]): void {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(text: string, label: string, press: () => void): HTMLButtonElement {
  const element = el("button", { type: "button", title: label, "aria-label": label }, text);
  element.onclick = press;
  return element;
}

export function checkbox(
  text: string,
  checked: boolean,
  change: (on: boolean) => void,
): HTMLLabelElement {
  const input = el("input", { type: "checkbox" });
  input.checked = checked;
  input.onchange = () => change(input.checked);
  return el("label", { class: "toggle" }, input, text);
}

/** A drop-down list of pairs of a value and its text. */
export function select(
  label: string,
  options: [string, string][],
  change: (value: string) => void,
): HTMLSelectElement {
  const element = el("select", { "aria-label": label, title: label });
  setOptions(element, options);
  element.onchange = () => change(element.value);
  return element;
}

/** Keeps the choice, and the options that are there already, so that an open list stays put. */
export function setOptions(list: HTMLSelectElement, options: [string, string][]): void {
  const [chosen, old] = [list.value, [...list.options]];
  const changed = old.findIndex((option, at) => option.value !== options[at]?.[0]);
  const kept = changed < 0 ? old.length : changed;
  for (const option of old.slice(kept)) option.remove();
  for (const [value, text] of options.slice(kept)) list.append(el("option", { value }, text));
  if (options.some(([value]) => value === chosen)) list.value = chosen;
}

/** Keeps an element's inner size, since reading it in the middle of a frame forces a layout. */
export function watchSize(element: HTMLElement, changed: () => void) {
  const size = { width: 0, height: 0 };
  new ResizeObserver(() => {
    [size.width, size.height] = [element.clientWidth, element.clientHeight];
    changed();
  }).observe(element);
  return size;
}

export const muted = (text: string): HTMLElement => el("span", { class: "muted" }, text);

export function table(head: string[], rows: Child[][], kind = ""): HTMLTableElement {
  const row = (tag: "th" | "td", cells: Child[]) =>
    el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  return el(
    "table",
    { class: kind },
    head.length > 0 && row("th", head),
    ...rows.map((cells) => row("td", cells)),
  );
}

/** Text over a bar that is `share` full. */
export function bar(share: number, text: string): HTMLElement {
  const element = el("span", { class: "bar" }, text);
  element.style.setProperty("--share", `${Math.min(1, Math.max(0, share || 0)) * 100}%`);
  return element;
}

/**
 * Like `fill`, but mends the nodes that are there where it can. That saves most of a layout, and
 * a link outlives the frames between a press and its release. Keep no hold on the new children.
 */
export function patch(element: Element, children: Child[]): void {
  const wanted = children.flatMap((child) => child || []);
  let old = element.firstChild;
  for (const child of wanted) {
    const next = old?.nextSibling ?? null;
    if (!old) element.append(child);
    else if (!mend(old, child)) old.replaceWith(child);
    old = next;
  }
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
}

function mend(old: Node, fresh: Node | string): boolean {
  if (typeof fresh === "string" || fresh instanceof Text) {
    const text = typeof fresh === "string" ? fresh : fresh.data;
    if (old instanceof Text && old.data !== text) old.data = text;
    return old instanceof Text;
  }
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) return old.isEqualNode(fresh);
  if (old.tagName !== fresh.tagName) return false;
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) === value) continue;
    // The page's policy lets no style be set as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  const children: Node[] = [];
  for (let child = fresh.firstChild; child; child = child.nextSibling) children.push(child);
  patch(old, children);
  return true;
}

/** Returns a check that is true when its arguments differ from those of the last call. */
export function changeCheck(): (...inputs: unknown[]) => boolean {
  let last: unknown[] | undefined;
  return (...inputs) => {
    const isSame =
      last?.length === inputs.length && last.every((old, at) => Object.is(old, inputs[at]));
    last = inputs;
    return !isSame;
  };
}

/** Returns a call that runs `draw` before the next frame, once however often it is made. */
export function oncePerFrame(draw: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}

/** Clears a canvas, sizes it for the screen, and gives a pen that draws in CSS pixels. */
export function freshPen(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw");
  const [across, down] = [
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
  ];
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  return pen;
}

/** Calls `move` from a press on `element` until its release. */
export function onDrag(
  element: HTMLElement,
  move: (event: PointerEvent, isFirst: boolean) => void,
): void {
  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    move(event, true);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) move(event, false);
  });
}
