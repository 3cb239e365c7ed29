import type { Recording } from "../../data/recording";
import { type Breakpoints, type Mark, nodeOf } from "./breakpoints";
import { KeysTable } from "./keys-table";
import type { Run } from "./run";
import type { Session } from "./session";

/** Why a breakpoint cannot be hit in this run, if it cannot. */
function faultOf({ trigger, agent, isForAny }: Mark, recording: Recording): string | undefined {
  if (!isForAny && !recording.named(agent)) return `No actor is named ${agent} so far.`;
  const trees = [...recording.trees.values()];
  if (trigger.on === "change")
    return trees.some(({ keys }) => keys.includes(trigger.key))
      ? undefined
      : "No tree has this key.";
  const newest = trees.findLast(({ name }) => name === trigger.tree);
  if (!newest) return `No agent has run the tree ${trigger.tree} so far.`;
  return nodeOf(trigger, newest) === undefined ? "The tree no longer has this node." : undefined;
}

function Row({ mark, breakpoints, run }: { mark: Mark; breakpoints: Breakpoints; run: Run }) {
  const { trigger, title } = mark;
  const fault = faultOf(mark, run.history);
  return (
    <li>
      <b title={trigger.on === "change" ? title : `${trigger.label}, in ${trigger.tree}`}>
        {title}
      </b>
      <button
        className="pl-close"
        aria-label={`Remove the breakpoint on ${title}`}
        title="Remove"
        onClick={() => breakpoints.remove([mark])}
      >
        ×
      </button>
      <div>
        {trigger.on === "change" ? (
          <span className="muted">changes</span>
        ) : (
          <select
            aria-label={`When to break on ${title}`}
            value={trigger.on}
            onChange={({ target }) => {
              const on = target.value === "abort" ? "abort" : "start";
              breakpoints.edit(mark, { trigger: { ...trigger, on } });
            }}
          >
            <option value="start">starts</option>
            <option value="abort">is aborted</option>
          </select>
        )}
        <span className="muted">in</span>
        <select
          aria-label={`For whom to break on ${title}`}
          value={mark.isForAny ? "any" : "one"}
          onChange={({ target }) => breakpoints.edit(mark, { isForAny: target.value === "any" })}
        >
          <option value="one">{mark.agent}</option>
          <option value="any">any agent</option>
        </select>
      </div>
      {fault && <p className="warm">{fault}</p>}
    </li>
  );
}

export function DebugTab({ session, run }: { session: Session; run: Run }) {
  const { breakpoints } = session;
  const { marks } = breakpoints;
  return (
    <>
      <h3>
        Breakpoints
        {marks.length > 1 && (
          <button className="link aside" onClick={() => breakpoints.remove(marks)}>
            Remove all
          </button>
        )}
      </h3>
      {marks.length === 0 && (
        <p className="muted">Click the margin beside a node of the tree, or beside a key below.</p>
      )}
      <ul className="pl-marks" aria-label="Breakpoints">
        {marks.map((mark, at) => (
          <Row key={at} mark={mark} breakpoints={breakpoints} run={run} />
        ))}
      </ul>
      <h3>Keys</h3>
      <KeysTable session={session} cursor={run.cursor} />
    </>
  );
}
