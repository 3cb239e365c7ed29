import { StoredRecording } from "../data/stored";
import { button, el, muted } from "../dom";
import { bindShortcuts } from "../shortcuts";
import { count, seconds } from "../words";
import { keepInAddress } from "./address";
import { Inspector } from "./inspector";

/** The page of `foeman view`. */
export async function startReplay(): Promise<void> {
  const recording = await StoredRecording.open();
  const { actors, title, warning } = recording;
  const inspector = new Inspector(recording);
  recording.onUnpacked = inspector.cursor.changed;

  const faults = el("span");
  const dismiss = button("×", "Dismiss", () => (notice.hidden = true));
  const notice = el("div", { class: "link-notice", role: "alert" }, faults, dismiss);
  inspector.scene.map.element.append(notice);
  keepInAddress(inspector.cursor, (text) => {
    faults.textContent = text;
    notice.hidden = text === "";
  });

  const length = seconds(recording.timeOf(Infinity) - recording.timeOf(0));
  const header = el(
    "header",
    {},
    el("b", { class: "brand" }, "Foeman"),
    el("h1", {}, title),
    muted(`${count(actors.length)} actors, ${length}`),
    warning !== null && el("span", { class: "warning", role: "alert" }, warning),
    el("span", { class: "spring" }),
    inspector.scene.toggles,
    bindShortcuts(inspector.shortcuts()),
  );
  document.body.append(el("div", { class: "app recording" }, header, inspector.element));
  document.title = `${title} · Foeman`;
  inspector.scene.map.fit();
}
