import type { ContextPicture } from "../data/format";
import { button, changeCheck, el, fill, muted, table } from "../dom";
import { count } from "../words";
import type { Engine, Run } from "./engine";

/** A new member stands this far from the last one, in centimetres. */
const BESIDE = 150;

/** Quotes a word for a POSIX shell, if it needs that. */
const quoted = (word: string) =>
  /^[\w./=,:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The query's parameters, seed and contexts, and the flags that give the same run. */
export class Inputs {
  readonly element: HTMLElement;
  private readonly fields = el("div");
  private readonly flags = el("code", { class: "flags" });
  private readonly counts = new Map<string, HTMLElement>();
  private readonly inputs = new Map<string, { input: HTMLInputElement; mark: HTMLElement }>();
  private readonly seed = this.field("seed", "1", (value) => {
    this.engine.seed = Number.isSafeInteger(value) ? Math.abs(value) : 0;
  });
  private contexts: ContextPicture[] = [];
  private readonly haveNamesChanged = changeCheck();

  constructor(private readonly engine: Engine) {
    this.element = el(
      "div",
      {},
      el("h3", {}, "Inputs"),
      this.fields,
      el("h3", {}, "As flags of foeman query"),
      this.flags,
    );
  }

  show({ contexts, parameters, seed, flags }: Run): void {
    this.contexts = contexts;
    const names = [contexts.map(({ name }) => name), parameters.map(([name]) => name)] as const;
    if (this.haveNamesChanged(JSON.stringify(names))) this.list(...names);
    for (const { name, members } of contexts)
      this.counts.get(name)?.replaceChildren(count(members.length));
    for (const [name, value, overridden] of parameters) {
      const { input, mark } = this.inputs.get(name) ?? {};
      if (!input || !mark) continue;
      if (input !== document.activeElement) input.value = value;
      input.classList.toggle("overridden", overridden !== null);
      fill(mark, [overridden !== null && this.override(name, overridden)]);
    }
    if (this.seed !== document.activeElement) this.seed.value = `${seed}`;
    fill(
      this.flags,
      flags.flatMap(([flag, value]) => [el("span", {}, `${flag} ${quoted(value)}`), " "]),
    );
  }

  private field(name: string, step: string, take: (value: number) => void): HTMLInputElement {
    const input = el("input", { type: "number", step, "aria-label": name });
    input.oninput = () => {
      take(input.valueAsNumber);
      void this.engine.run();
    };
    return input;
  }

  private override(name: string, overridden: string): HTMLElement {
    const reset = button(`file has ${overridden} ↺`, "Go back to the file's default", () => {
      this.engine.parameters.set(name, null);
      void this.engine.run();
    });
    reset.className = "link";
    return reset;
  }

  private list(contexts: string[], parameters: string[]): void {
    const numbers = parameters.map((name) => {
      const input = this.field(name, "any", (value) =>
        this.engine.parameters.set(name, Number.isFinite(value) ? value : null),
      );
      const mark = el("span", { class: "aside override" });
      this.inputs.set(name, { input, mark });
      return [el("span", {}, name, mark), input];
    });
    const lists = contexts
      .filter((name) => name !== "self")
      .map((name) => {
        const size = muted("");
        this.counts.set(name, size);
        return [
          name,
          el(
            "span",
            { class: "stepper" },
            button("−", `Remove a member of ${name}`, () => this.resize(name, false)),
            size,
            button("+", `Add a member to ${name}`, () => this.resize(name, true)),
          ),
        ];
      });
    fill(this.fields, [table([], [...lists, ...numbers, ["seed", this.seed]], "figures")]);
  }

  private resize(name: string, grows: boolean): void {
    const membersOf = (wanted: string) =>
      this.contexts.find((context) => context.name === wanted)?.members ?? [];
    const members = membersOf(name);
    const [[x, y, z], heading] = members.at(-1) ?? membersOf("self")[0] ?? [[0, 0, 0], null];
    this.engine.contexts.set(
      name,
      grows ? [...members, [[x + BESIDE, y, z], heading]] : members.slice(0, -1),
    );
    void this.engine.run();
  }
}
