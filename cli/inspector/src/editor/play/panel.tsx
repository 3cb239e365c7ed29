import { useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { createPortal } from "react-dom";
import type { Path } from "../protocol";
import type { PanelProps, ProjectDocument, State, Workspace } from "../workspace";
import { AbilityBar } from "./ability-bar";
import { Banners, Notices } from "./banners";
import { DebugTab } from "./debug-tab";
import type { Run } from "./run";
import { Session } from "./session";
import { Slot } from "./slot";
import { TestsTab } from "./tests-tab";
import { ToolStrip } from "./tool-strip";
import { Toolbar } from "./toolbar";

/** Typing must rest for so many milliseconds before the files are loaded again. */
const RELOAD_DELAY = 350;

function useMember<Name extends keyof State>(workspace: Workspace, name: Name): State[Name] {
  const subscribe = useMemo(() => workspace.subscribe.bind(workspace), [workspace]);
  return useSyncExternalStore(subscribe, () => workspace.getState()[name]);
}

/** The scene that is being edited, or one that loads the file that is, or else the first. */
function likeliestScene(scenes: ProjectDocument[], state: State): Path | undefined {
  const [edited, paths] = [state.selection?.path ?? "", scenes.map(({ path }) => path)];
  const folderOf = (path: Path) => path.slice(0, path.lastIndexOf("/") + 1);
  const isNamedScene = (path: Path) => Number(/(^|\/)scene\.\w+$/.test(path));
  const score = (path: Path) =>
    8 * Number(path === edited) +
    4 * Number(state.scenes[path]?.includes(edited) ?? false) +
    2 * Number(folderOf(path) === folderOf(edited)) +
    isNamedScene(path);
  return paths.sort((a, b) => score(b) - score(a))[0];
}

/** Starts what there is to play or watch, and keeps a scene in step with the files. */
function useUpkeep(session: Session, scenes: ProjectDocument[], isShown: boolean): void {
  const { workspace } = session;
  const [texts, isAttached] = [useMember(workspace, "texts"), useMember(workspace, "isAttached")];
  useEffect(() => {
    if (isAttached) session.start(null, null);
  }, [session, isAttached]);

  // A scene whose text is broken for now is in no list, so only a file that has gone ends a run.
  const isLost = session.scene === null || !texts.has(session.scene);
  useEffect(() => {
    if (isAttached || !isLost) return;
    const scene = isShown ? likeliestScene(scenes, workspace.getState()) : undefined;
    if (scene !== undefined) session.start(scene, null);
    else if (session.scene !== null) session.stop();
  }, [session, workspace, scenes, isAttached, isLost, isShown]);

  useEffect(() => {
    if (session.scene === null) return;
    const timer = setTimeout(() => session.reloadIfEdited(), RELOAD_DELAY);
    return () => clearTimeout(timer);
  }, [session, texts]);
}

/** What is drawn into the inspector's map and side panel. */
function Portals({ session, run }: { session: Session; run: Run }) {
  const { hands, stage, workspace } = session;
  const { slots } = stage;
  const texts = useMember(workspace, "texts");
  const { scene, cursor } = run;
  const isFighting = hands.name !== undefined;
  const tests = scene && (
    <TestsTab
      key={scene.path}
      session={session}
      scene={scene.path}
      expectations={scene.expectations}
      texts={texts}
    />
  );
  return (
    <>
      {createPortal(scene && !isFighting && <ToolStrip session={session} run={run} />, slots.tools)}
      {createPortal(
        <>
          <Notices session={session} />
          {isFighting && <AbilityBar hands={hands} tick={cursor.tick} />}
        </>,
        slots.bottom,
      )}
      {createPortal(
        cursor.tab === "debug" && <DebugTab session={session} run={run} />,
        slots.debug,
      )}
      {createPortal(tests, slots.tests)}
    </>
  );
}

function Blank({ session: { failure, isStarting, scene } }: { session: Session }) {
  if (isStarting) return <div className="pl-blank muted">Loading…</div>;
  return failure === undefined ? (
    <div className="pl-blank">
      <h2>There is no scene to play</h2>
      <p className="muted">
        A scene puts your enemies on a level, with a player to fight them. Add one to the project,
        and it plays here as you edit.
      </p>
    </div>
  ) : (
    <div className="pl-blank" role="alert">
      <h2>{scene === null ? "The game cannot be reached" : "The scene cannot start"}</h2>
      <pre className="pl-cause">{failure}</pre>
      {scene !== null && <p className="muted">It starts by itself once the files are mended.</p>}
    </div>
  );
}

/** Plays a scene, or watches the attached game, in the inspector. */
export function PlayPanel({ workspace, isShown }: PanelProps & { isShown: boolean }) {
  const [session] = useState(() => new Session(workspace));
  useSyncExternalStore(session.subscribe, session.getVersion);
  const { run, stage } = session;
  const documents = useMember(workspace, "documents");
  const isAttached = useMember(workspace, "isAttached");
  const scenes = useMemo(() => documents.filter(({ kind }) => kind === "scene"), [documents]);
  const panel = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const unmount = panel.current && stage.mount(panel.current);
    return () => {
      unmount?.();
      session.stop();
    };
  }, [session, stage]);
  useEffect(() => {
    stage.setShown(isShown);
    if (isShown && document.activeElement?.matches("body, button")) stage.focus();
  }, [stage, isShown]);
  useUpkeep(session, scenes, isShown);

  return (
    <div
      ref={panel}
      className="pl-panel"
      role="region"
      aria-label="Play"
      tabIndex={-1}
      hidden={!isShown}
    >
      {(isAttached || session.scene !== null) && (
        <Toolbar session={session} scenes={isAttached ? undefined : scenes} />
      )}
      <Banners session={session} run={run} />
      {run ? <Portals session={session} run={run} /> : <Blank session={session} />}
      {run && <Slot className="pl-body" element={stage.element} />}
    </div>
  );
}
