import type { ProjectDocument } from "../workspace";
import { NumberField } from "./number-field";
import { ScenePace } from "./pace";
import type { Session } from "./session";
import { Slot } from "./slot";

function statusOf({ run, isStarting, failure, scene }: Session): [text: string, kind: string] {
  if (isStarting) return [scene === null ? "Attaching…" : "Loading…", "idle"];
  if (run?.status === "gone" && scene === null) return ["The game has gone", "bad"];
  if (failure !== undefined || !run) return ["Stopped", failure === undefined ? "idle" : "bad"];
  if (run.hit?.time === run.history.timeOf(Infinity)) return ["At a breakpoint", "bad"];
  if (run.pace instanceof ScenePace && run.pace.goal !== undefined)
    return ["Going to the miss…", "live"];
  if (run.pace.isRunning) return [scene === null ? "The game runs" : "Playing", "live"];
  if (scene === null) return ["The game is paused", "idle"];
  if (!run.cursor.isAtEnd) return ["In the past", "idle"];
  return [run.status === "over" ? "Time is up" : "Paused", "idle"];
}

function SceneControls({ session, scenes }: { session: Session; scenes: ProjectDocument[] }) {
  const { scene, run } = session;
  const seed = session.seed ?? run?.scene?.seed;
  const isShared = (name: string) => scenes.filter((other) => other.name === name).length > 1;
  return (
    <>
      <select
        aria-label="Scene"
        title={scene ?? undefined}
        value={scene ?? ""}
        onChange={({ target }) => session.start(target.value, null)}
      >
        {!scenes.some(({ path }) => path === scene) && <option>{scene}</option>}
        {scenes.map(({ path, name }) => (
          <option key={path} value={path}>
            {isShared(name) ? `${name} (${path})` : name}
          </option>
        ))}
      </select>
      {seed !== undefined && (
        <NumberField
          label="Seed"
          value={seed}
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          isWhole
          change={(chosen) => session.start(scene, chosen)}
        />
      )}
      <button title="Restart (R)" onClick={() => session.restart()}>
        Restart
      </button>
    </>
  );
}

function GameControls({ session }: { session: Session }) {
  const { run, failure } = session;
  const isGone = run?.status === "gone" || failure !== undefined;
  return (
    <>
      <b className="pl-title">{run?.history.title || "Game"}</b>
      {isGone ? (
        <button className="pl-main" onClick={() => session.start(null, null)}>
          Attach again
        </button>
      ) : (
        run && (
          <>
            <button onClick={() => (run.pace.isRunning ? run.pace.pause() : run.resume())}>
              {run.pace.isRunning ? "Pause game" : "Resume game"}
            </button>
            <button
              title="Load the files as they are here, saved or not"
              onClick={() => session.reload()}
            >
              Push files
            </button>
          </>
        )
      )}
    </>
  );
}

function TakeOver({ session: { hands, run, stage } }: { session: Session }) {
  const players = run?.scene?.players ?? [];
  const take = (name: string) => {
    hands.takeOver(name);
    stage.focus();
  };
  if (hands.name !== undefined) return <button onClick={() => hands.giveBack()}>Give back</button>;
  const [only] = players;
  if (!only) return null;
  return players.length === 1 ? (
    <button className="pl-main" onClick={() => take(only.name)}>
      Take over {only.name}
    </button>
  ) : (
    <select
      className="pl-main"
      aria-label="Take over"
      value=""
      onChange={({ target }) => take(target.value)}
    >
      <option value="" hidden>
        Take over
      </option>
      {players.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

/** Without `scenes`, it is for an attached game. */
export function Toolbar({ session, scenes }: { session: Session; scenes?: ProjectDocument[] }) {
  const { run, stage } = session;
  const [status, kind] = statusOf(session);
  return (
    <div className="controls pl-toolbar">
      {scenes ? (
        <SceneControls session={session} scenes={scenes} />
      ) : (
        <GameControls session={session} />
      )}
      <span className="pl-status" role="status" aria-label="Status" data-kind={kind}>
        {status}
      </span>
      {run && !run.cursor.isAtEnd && (
        <button className="link" title="End" onClick={() => run.cursor.go(Infinity)}>
          Go to now
        </button>
      )}
      <span className="spring" />
      {run && (
        <>
          {session.failure === undefined && <TakeOver session={session} />}
          <button popoverTarget="pl-layers">Layers</button>
          <div id="pl-layers" className="pl-card" popover="auto">
            <Slot element={stage.slots.layers} />
          </div>
          <Slot element={stage.slots.keys} />
        </>
      )}
    </div>
  );
}
