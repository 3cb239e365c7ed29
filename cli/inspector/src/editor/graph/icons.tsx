const PATHS = {
  sequence: "M2.5 8h10M9 4.5 12.5 8 9 11.5",
  selector: "M5.3 5.7a2.7 2.7 0 1 1 4 2.4C8.4 8.6 8 9 8 10M8 12.8v.1",
  parallel: "M2.5 5.5h10M10 3l2.5 2.5M2.5 10.5h10L10 13",
  composite: "M2 8h4l3-4h5M6 8l3 4h5",
  task: "M5 3.5v9L12 8z",
  condition: "M3 8.5 6.5 12 13 4.5",
  subtree: "M2.5 2.5h4v4h-4zM9.5 9.5h4v4h-4zM4.5 6.5v5h5",
  decorator: "M8 2.5 13.5 8 8 13.5 2.5 8z",
  service: "M13 8a5 5 0 1 1-1.8-3.8M11.7 1.7v3h-3",
  edge: "M3.5 13V9M8 13V3M12.5 13V6.5",
  unknown: "M8 3.5v6M8 12.5v.1",
  empty: "M8 3.5v9M3.5 8h9",
  sibling: "M3 2.5h10v4H3zM8 9v5M5.5 11.5h5",
  wrap: "M5 2.5H2.5v11H5M11 2.5h2.5v11H11M6.5 6.5h3v3h-3z",
  disable: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M4.1 11.9l7.8-7.8",
  remove: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  enter: "M4 3v6.5h8.5M9.5 6.5l3 3-3 3",
  leave: "M12 13V6.5H3.5M6.5 3.5l-3 3 3 3",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  less: "M3.5 8h9",
  fold: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3M3 8h10",
  more: "M3.5 8h.1M8 8h.1M12.5 8h.1",
  keys: "M1.5 4h13v8.5h-13zM4.5 7h.1M8 7h.1M11.5 7h.1M5 10h6",
};

export type IconName = keyof typeof PATHS;

export function iconFor(category: string, kind: string): IconName {
  if (category !== "composite") return category in PATHS ? (category as IconName) : "unknown";
  if (kind.endsWith("sequence") || kind === "do") return "sequence";
  if (kind.endsWith("selector") || kind === "utility") return "selector";
  return ["parallel", "race", "with_background"].includes(kind) ? "parallel" : "composite";
}

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`ed-icon graph-icon-${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
