import type { Plan, QueryLimits, QueryPicture } from "../data/format";
import { unpack } from "../data/pieces";
import { el, muted, oncePerFrame, setText } from "../dom";
import { MapView } from "../map/view";
import { QueryView } from "../query/view";
import { bindShortcuts } from "../shortcuts";
import { Engine, type Run } from "./engine";
import { Handles } from "./handles";
import { Inputs } from "./inputs";

/** The page of `foeman inspect`. */
export async function startWorkbench(): Promise<void> {
  const [{ file }, plan] = await Promise.all([
    unpack<{ file: string }>("workbench"),
    unpack<Plan>("plan"),
  ]);
  let run: Run | undefined;
  let picture: QueryPicture | undefined;
  let limits: QueryLimits | undefined;

  const changed = oncePerFrame(() => {
    query.show(picture, limits);
    query.draw(map.begin(), map.pointer);
    handles.show(run?.contexts ?? []);
  });
  const subject = () => [
    ...query.positions(),
    ...(run?.contexts ?? []).flatMap(({ members }) => members.map(([position]) => position)),
  ];
  const query = new QueryView(changed);
  const map = new MapView(plan, { changed, subject, clicked: () => query.pin() });
  const [name, cost, error] = [el("h2"), muted(""), el("pre", { class: "error", role: "alert" })];
  const ran = (latest: Run) => {
    run = latest;
    if (latest.picture) [picture, limits] = [latest.picture, latest.limits];
    query.show(picture, limits);
    map.followSubject();
    inputs.show(latest);
    setText(name, picture?.name ?? "");
    setText(cost, `ran in ${(latest.micros / 1000).toFixed(2)} ms, explained`);
    setText(error, latest.error ?? "");
    changed();
  };
  const engine = new Engine(ran, (cause) => setText(error, cause));
  const [handles, inputs] = [new Handles(plan, map, engine), new Inputs(engine)];

  const keys = bindShortcuts([
    { shown: "Tab", does: "Go to the querier, a context or a control", keys: {} },
    { shown: "← ↑ → ↓", does: "Move it half a metre, or more with Shift", keys: {} },
    { shown: "Q E", does: "Turn it", keys: {} },
    ...map.shortcuts(),
  ]);
  const header = el(
    "header",
    {},
    el("b", { class: "brand" }, "Foeman"),
    el("h1", {}, file),
    cost,
    el("span", { class: "spring" }),
    muted("Drag a marker, or save the file"),
    keys,
  );
  map.element.append(handles.element, error);
  document.body.append(
    el(
      "div",
      { class: "app workbench" },
      header,
      map.element,
      el("aside", { class: "panel side" }, name, query.element, inputs.element),
    ),
  );
  document.title = `${file} · Foeman`;
  await engine.run();
  map.fit();
  void engine.watchFile();
}
