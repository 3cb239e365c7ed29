import type { Cursor } from "../../replay/cursor";
import type { Session } from "./session";

/** The chosen agent's keys, and what each holds at the cursor. */
export function keysOf({ recording, mind, tick }: Cursor): [name: string, text: string][] {
  const names = recording.trees.get(mind?.branch.at(tick)?.tree ?? -1)?.keys ?? [];
  return names.map((name) => [name, mind?.keys.get(name)?.at(tick)?.[0] ?? "unset"]);
}

export function KeysTable({ session, cursor }: { session: Session; cursor: Cursor }) {
  const [{ breakpoints }, { actor }, keys] = [session, cursor, keysOf(cursor)];
  if (!actor || keys.length === 0) return <p className="muted">It has no keys.</p>;
  const row = ([key, text]: [string, string]) => {
    const marks = breakpoints.onKey(actor.name, key);
    const toggle = (isForAny: boolean) =>
      breakpoints.toggle(marks, {
        trigger: { on: "change", key },
        agent: actor.name,
        isForAny,
        title: key,
      });
    const set = (field: HTMLInputElement) => {
      if (field.value.trim() === "") return;
      session.act({ set_key: { agent: actor.who, key, value: field.value } });
      field.value = "";
    };
    return (
      <li key={`${actor.who} ${key}`}>
        <button
          className="pl-dot"
          aria-label={`Break when ${key} changes`}
          title="Click to break when it changes, with Alt for any agent"
          aria-pressed={marks.length > 0}
          onClick={({ altKey }) => toggle(altKey)}
        />
        <span title={key}>{key}</span>
        <input
          aria-label={`Set ${key}`}
          placeholder={text}
          spellCheck={false}
          onKeyDown={({ key: pressed, currentTarget: field }) => {
            if (pressed === "Enter") set(field);
            if (pressed !== "Escape") return;
            field.value = "";
            session.stage.focus();
          }}
        />
      </li>
    );
  };
  return (
    <>
      <ul className="pl-keys-table" aria-label="Keys of the agent">
        {keys.map(row)}
      </ul>
      <p className="muted">
        To set a key, type a value as in a file, or an actor’s name, and press Enter.
      </p>
    </>
  );
}
