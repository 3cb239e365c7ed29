import { changeCheck, el } from "../../dom";
import type { Additions } from "../../replay/inspector";
import { bindShortcuts, type Shortcut } from "../../shortcuts";
import { activityTeller } from "./activity";
import { Gutter } from "./gutter";
import { keysOf } from "./keys-table";
import type { Run } from "./run";
import type { Session } from "./session";

const slot = (kind: string) => el("div", { class: kind });

/** Puts each run's inspector into the panel, with places in it for what React draws. */
export class Stage {
  readonly element = slot("pl-stage");
  /** They outlive the inspectors, so that a restart resets nothing in them. */
  readonly slots = {
    tools: slot("pl-corner"),
    bottom: slot("pl-bottom"),
    debug: slot("pl-tab"),
    tests: slot("pl-tab"),
    layers: slot("pl-layers"),
    keys: slot("pl-keys"),
  };
  private panel: HTMLElement | undefined;
  private shown: Run | undefined;
  private isShown = false;
  private keysBound: AbortController | undefined;
  private readonly gutter: Gutter;
  private readonly tellActivity: ReturnType<typeof activityTeller>;
  private readonly hasViewChanged = changeCheck();

  constructor(private readonly session: Session) {
    const { breakpoints, workspace } = session;
    this.tellActivity = activityTeller(workspace);
    this.gutter = new Gutter(
      breakpoints,
      () => this.shown?.cursor.actor?.name ?? "",
      (file, line) => workspace.reveal(this.pathOf(file), line),
    );
  }

  get additions(): Omit<Additions, "source"> {
    const { tools, hands, scene } = this.session;
    const tab = (id: "debug" | "tests", name: string) => ({
      id,
      name,
      part: { element: this.slots[id], update: () => undefined },
    });
    return {
      tabs: [tab("debug", "Debug"), ...(scene === null ? [] : [tab("tests", "Tests")])],
      gutter: (tree, node) => this.gutter.cell(tree, node),
      updated: () => this.update(),
      overlay: {
        followed: () => hands.actor,
        clicked: (at) => this.shown !== undefined && tools.clicked(this.shown, at),
        draw: (painter) => {
          if (this.shown) tools.draw(painter, this.shown);
          hands.draw(painter);
        },
      },
    };
  }

  /** Returns what undoes it. */
  mount(panel: HTMLElement): () => void {
    const mounted = new AbortController();
    this.panel = panel;
    this.session.hands.listen(panel, mounted.signal);
    // A control that is taken away would leave the focus, and so the keys, with nobody.
    let focused: Node | undefined;
    const note = ({ target }: Event) =>
      (focused = target instanceof Node && panel.contains(target) ? target : undefined);
    addEventListener("focusin", note, { signal: mounted.signal });
    const watcher = new MutationObserver(() => {
      if (focused?.isConnected === false && document.activeElement === document.body) this.focus();
    });
    watcher.observe(panel, { childList: true, subtree: true });
    return () => {
      mounted.abort();
      watcher.disconnect();
    };
  }

  /** A node's place lacks its folders, and several scenes may each have a file of that name. */
  private pathOf(file: string): string {
    const { workspace, scene } = this.session;
    const loaded = workspace.getState().scenes[scene ?? ""] ?? [];
    return loaded.find((path) => `/${path}`.endsWith(`/${file}`)) ?? file;
  }

  focus(): void {
    this.panel?.focus({ preventScroll: true });
  }

  setShown(isShown: boolean): void {
    this.isShown = isShown;
    if (!this.shown) return;
    this.shown.inspector.isShown = isShown;
    this.shown.cursor.changed();
  }

  show(run: Run | undefined): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.shown?.inspector.dispose();
    this.keysBound?.abort();
    this.shown = run;
    if (hadFocus) this.focus();
    if (!run) return this.tellActivity(undefined);
    const { inspector, map } = run;
    const { tools, bottom, layers, keys } = this.slots;
    for (const control of [tools, bottom]) map.addControl(control);
    this.element.append(inspector.element);
    this.keysBound = new AbortController();
    const shortcuts = [...inspector.shortcuts(), ...this.shortcuts(run)];
    keys.replaceChildren(bindShortcuts(shortcuts, this.panel, this.keysBound.signal));
    layers.replaceChildren(inspector.scene.toggles);
    this.setShown(this.isShown);
  }

  private shortcuts(run: Run): Shortcut[] {
    const { session } = this;
    const { tools } = session;
    const resume = {
      shown: "C",
      does: "Continue from the newest tick",
      keys: { c: () => run.resume() },
    };
    if (!run.scene) return [resume];
    const leave = () => (tools.tool === "choose" ? tools.clearPath() : tools.choose("choose"));
    return [
      resume,
      { shown: "R", does: "Restart the scene", keys: { r: () => session.restart() } },
      {
        shown: "N O P",
        does: "Drop noises, drop obstacles, measure a path",
        keys: {
          n: () => tools.choose("noise"),
          o: () => tools.choose("obstacle"),
          p: () => tools.choose("path"),
        },
      },
      { shown: "M", does: "Show or hide the navmesh", keys: { m: () => tools.toggleNavmesh() } },
      { shown: "Esc", does: "Put the tool down, or give the player back", keys: { Escape: leave } },
    ];
  }

  private update(): void {
    const { shown: run, session } = this;
    if (!run) return;
    const { cursor } = run;
    this.tellActivity(cursor);
    if (!this.isShown) return;
    run.keepFitted();
    this.gutter.update();
    if (run.scene) session.tools.update(run);
    const player = session.hands.actor;
    const keys = cursor.tab === "debug" ? keysOf(cursor).flat() : [];
    const body = [player?.status.at(cursor.tick), player?.stance.at(cursor.tick)];
    const { actor, tab, isAtEnd, isPlaying } = cursor;
    if (
      this.hasViewChanged(actor, tab, isAtEnd, isPlaying, run.hit && cursor.tick, ...body, ...keys)
    )
      session.changed();
  }
}
