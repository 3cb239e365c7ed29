import { useState } from "react";
import { count, seconds } from "../../words";
import { call, causeOf, type Calls, type Miss, type Path } from "../protocol";
import type { State } from "../workspace";
import { NumberField } from "./number-field";
import type { Session } from "./session";

const MAX_SEEDS = 1000;
const MAX_MISSES_SHOWN = 200;

interface Trial {
  seeds: number;
  /** The files that it ran on. */
  texts: State["texts"];
  /** Or why there is none. Nothing while it runs. */
  answer?: Calls["test"]["answer"] | string;
}

const plural = (number: number, noun: string) =>
  `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

function verdict(seeds: number, { expectations, misses }: Calls["test"]["answer"]): string {
  const failing = new Set(misses.map(({ seed }) => seed)).size;
  return misses.length === 0
    ? `No misses: ${plural(expectations, "expectation")} on ${plural(seeds, "seed")}.`
    : `Missed on ${count(failing)} of ${plural(seeds, "seed")}.`;
}

interface Props {
  session: Session;
  scene: Path;
  expectations: number;
  texts: State["texts"];
}

/** Runs the scene's expectations on many seeds, and opens a miss where it happened. */
export function TestsTab({ session, scene, expectations, texts }: Props) {
  const { workspace } = session;
  const [seeds, setSeeds] = useState(10);
  const [trial, setTrial] = useState<Trial>();
  const [opened, setOpened] = useState<Miss>();
  const answer = trial?.answer;
  const isRunning = trial !== undefined && answer === undefined;

  const runAll = async () => {
    setTrial({ seeds, texts });
    const request = { scene, seeds, drafts: workspace.getState().drafts };
    setTrial({ seeds, texts, answer: await call("test", request).catch(causeOf) });
  };
  const open = (miss: Miss) => {
    setOpened(miss);
    session.start(scene, miss.seed, {
      isRunning: false,
      until: miss.time,
      agent: miss.agent ?? undefined,
    });
  };
  const row = (miss: Miss, at: number) => {
    const { seed, time, agent, text, path, line } = miss;
    return (
      <li key={at} aria-current={miss === opened}>
        <button title="Play this seed up to the miss" onClick={() => open(miss)}>
          <b>
            Seed {seed} at {seconds(time)}
            {agent !== null && `, ${agent}`}
          </b>
          <span>{text}</span>
        </button>
        {path !== null && (
          <button className="link" onClick={() => workspace.reveal(path, line)}>
            {path}:{line}
          </button>
        )}
      </li>
    );
  };

  return (
    <>
      <h3>{plural(expectations, "expectation")}</h3>
      {expectations === 0 && (
        <p className="muted">List under the scene’s “expect” what should happen in it.</p>
      )}
      <div className="pl-row">
        <NumberField
          label="Seeds"
          value={seeds}
          min={1}
          max={MAX_SEEDS}
          isWhole
          change={setSeeds}
        />
        <button className="pl-main" aria-disabled={isRunning} onClick={() => isRunning || runAll()}>
          {isRunning ? "Running…" : "Run expectations"}
        </button>
      </div>
      {typeof answer === "string" && (
        <pre className="pl-cause" role="alert">
          {answer}
        </pre>
      )}
      {trial && typeof answer === "object" && (
        <>
          <p className="pl-verdict" role="status" data-holds={answer.misses.length === 0}>
            {verdict(trial.seeds, answer)}
          </p>
          {trial.texts !== texts && <p className="muted">The files have been edited since.</p>}
          <ul className="pl-misses" aria-label="Misses">
            {answer.misses.slice(0, MAX_MISSES_SHOWN).map(row)}
          </ul>
          {answer.misses.length > MAX_MISSES_SHOWN && (
            <p className="muted">And {count(answer.misses.length - MAX_MISSES_SHOWN)} more.</p>
          )}
        </>
      )}
    </>
  );
}
