import type { Glyph } from "../../palette";
import { ISLAND, NEAR_MISS, type Finding } from "./navmesh";
import { NumberField } from "./number-field";
import type { Run } from "./run";
import type { Session } from "./session";
import { routeText, type Tool, type Tools } from "./tools";

const TOOLS: [tool: Tool, name: string, key: string, picture: string][] = [
  ["choose", "Choose an agent", "Esc", "M-4-6v11l3-2.5l2 4.5l2-1l-2-4.3h4z"],
  [
    "noise",
    "Drop a noise",
    "N",
    "M0 0h.1M-3-3a4 4 0 0 0 0 6M3-3a4 4 0 0 1 0 6M-5-5.5a8 8 0 0 0 0 11M5-5.5a8 8 0 0 1 0 11",
  ],
  ["obstacle", "Drop an obstacle", "O", "M-5.5-5.5h11v11h-11zl11 11m0-11l-11 11"],
  ["path", "Measure a path", "P", "M-7 4h3v3h-3zM4-7h3v3h-3zM-5 4l2-6l6 3l2-5"],
];
const MESH = "M-6-4l8-2l4 7l-6 5l-6-2zl6 10l2-12";
const MAX_FINDINGS_SHOWN = 100;

function Picture({ shape, colour }: Partial<Glyph>) {
  return (
    <svg className="pl-icon" viewBox="-8 -8 16 16" aria-hidden>
      <path d={shape} fill={colour} stroke={colour} />
    </svg>
  );
}

function pathText({ ends, route }: Tools): string {
  if (ends.length < 2) return `Click where the path ${ends.length === 0 ? "starts" : "ends"}.`;
  return typeof route === "object" ? `The path is ${routeText(route)}.` : (route ?? "Measuring…");
}

function Options({ session }: { session: Session }) {
  const { tools } = session;
  if (tools.tool === "choose") return null;
  const setter = (name: "loudness" | "size") => (value: number) => {
    tools[name] = value;
    session.changed();
  };
  return (
    <div className="pl-card pl-row" role="group" aria-label="Tool">
      {tools.tool === "noise" && (
        <NumberField
          label="Loudness"
          value={tools.loudness}
          min={0.01}
          max={100}
          change={setter("loudness")}
        />
      )}
      {tools.tool === "obstacle" && (
        <>
          <NumberField
            label="Side in metres"
            value={tools.size}
            min={0.1}
            max={20}
            change={setter("size")}
          />
          <button onClick={() => tools.clearObstacles()}>Clear obstacles</button>
        </>
      )}
      {tools.tool === "path" && <span role="status">{pathText(tools)}</span>}
      {tools.tool === "path" && tools.ends.length > 0 && (
        <button onClick={() => tools.clearPath()}>Clear path</button>
      )}
    </div>
  );
}

function Survey({ session, run }: { session: Session; run: Run }) {
  const { navmesh } = session.tools;
  const { findings = "Surveying…" } = navmesh;
  const show = (finding: Finding) => {
    navmesh.chosen = finding;
    run.map.lookAt(finding.at);
    session.changed();
  };
  const row = (finding: Finding, at: number) => (
    <li key={at} aria-current={finding === navmesh.chosen}>
      <button onClick={() => show(finding)}>
        <Picture {...(finding.is_island ? ISLAND : NEAR_MISS)} />
        {finding.text}
      </button>
    </li>
  );
  const tally = (isIsland: boolean) =>
    typeof findings === "string" ? 0 : findings.filter((it) => it.is_island === isIsland).length;
  return (
    <section className="pl-card pl-survey" aria-label="Survey">
      {typeof findings === "string" ? (
        findings
      ) : findings.length === 0 ? (
        "No islands and no near misses."
      ) : (
        <details>
          <summary>
            Islands: {tally(true)} · near misses: {tally(false)}
          </summary>
          <ul>{findings.slice(0, MAX_FINDINGS_SHOWN).map(row)}</ul>
        </details>
      )}
    </section>
  );
}

/** The tools in the corner of a scene's map. */
export function ToolStrip({ session, run }: { session: Session; run: Run }) {
  const { tools } = session;
  return (
    <>
      <div className="pl-strip" role="toolbar" aria-label="Tools" aria-orientation="vertical">
        {TOOLS.map(([tool, name, key, shape]) => (
          <button
            key={tool}
            aria-label={name}
            title={`${name} (${key})`}
            aria-pressed={tool === tools.tool}
            onClick={() => tools.choose(tool)}
          >
            <Picture shape={shape} />
          </button>
        ))}
        <hr />
        <button
          aria-label="Show the navmesh"
          title="Show the navmesh (M)"
          aria-pressed={tools.navmesh.isShown}
          onClick={() => tools.toggleNavmesh()}
        >
          <Picture shape={MESH} />
        </button>
      </div>
      <div className="pl-cards">
        <Options session={session} />
        {tools.navmesh.isShown && <Survey session={session} run={run} />}
      </div>
    </>
  );
}
