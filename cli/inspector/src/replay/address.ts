/** The page's address keeps the agent, the moment and the tab, for bug reports. */

import { seconds } from "../words";
import type { Cursor } from "./cursor";

/** Times are shown to the hundredth, and one that was shown must find its tick again. */
const TIME_SLACK = 5000;
const FIELDS = ["agent", "at", "tab"];
const TABS = ["agent", "query"];

/** Reads `83.5`, `83.5s` or `1:23.5` as microseconds, as `foeman why --at` does. */
function parseTime(text: string): number | undefined {
  const [, minutes = "0", rest] = /^(?:(\d+):)?(\d+\.?\d*|\.\d+) *s?$/.exec(text.trim()) ?? [];
  return rest === undefined ? undefined : Math.round((Number(minutes) * 60 + Number(rest)) * 1e6);
}

/** Returns a sentence for each part of the address that could not be followed. */
function follow(cursor: Cursor): string[] {
  const { recording } = cursor;
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, at, tab] = FIELDS.map((field) => fields.get(field));
  const [named, time] = [recording.named(name), parseTime(at ?? "")];
  const [start, end] = [recording.timeOf(0), recording.timeOf(Infinity)];
  cursor.choose(named ?? recording.firstAgent());
  cursor.openTab(TABS.find((known) => known === tab) ?? "agent");
  cursor.go(recording.tickAt((time ?? 0) + TIME_SLACK));
  const isOutside = time !== undefined && (time < start - TIME_SLACK || time > end + TIME_SLACK);
  const faults = [
    name && !named && `No actor is named “${name}”, so this is ${cursor.actor?.name ?? "nobody"}.`,
    at && time === undefined && `“${at}” is no time like 83.5 or 1:23.5, so this is the start.`,
    isOutside &&
      `The recording runs from ${seconds(start)} to ${seconds(end)}, and has no ${seconds(time)}.`,
    tab && !TABS.includes(tab) && `There is no tab “${tab}”, only “agent” and “query”.`,
    ...[...fields.keys()].map(
      (field) =>
        !FIELDS.includes(field) && `A link has “agent”, “at” and “tab”, but no “${field}”.`,
    ),
  ];
  return faults.flatMap((fault) => fault || []);
}

/** Keeps the cursor and the address in step. `notify` is told what was wrong with each link. */
export function keepInAddress(cursor: Cursor, notify: (faults: string) => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const write = () => {
    const fields = new URLSearchParams({
      agent: cursor.actor?.name ?? "",
      at: (cursor.time / 1e6).toFixed(2),
      tab: cursor.tab,
    });
    history.replaceState(null, "", `#${fields.toString()}`);
  };
  cursor.onMoved = () => {
    clearTimeout(timer);
    timer = setTimeout(write, 300);
  };
  const read = () => notify(follow(cursor).join(" "));
  addEventListener("hashchange", read);
  read();
}
