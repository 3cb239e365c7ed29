import type { Ref } from "react";
import { ADDING, COPYING, LOOKING, SHAPING, VIEWING, type Command } from "./commands";
import type { Desk } from "./desk";
import { Icon } from "./icons";
import { fits, run, shownKey } from "./keys";
import type { TreeNode } from "./model";
import { callsTo, goBack } from "./travel";

/** Those of the commands that have an icon. A click leaves the focus to the graph. */
function Tools({ desk, of, focus }: { desk: Desk; of: Command[]; focus: () => void }) {
  return of.map(
    (command) =>
      command.icon && (
        <button
          key={command.label}
          className="graph-tool"
          aria-label={command.label}
          title={`${command.label} (${shownKey(command)})`}
          disabled={!fits(command, desk)}
          onClick={() => {
            focus();
            run(command, desk);
          }}
        >
          <Icon name={command.icon} />
          {command.caption && <span>{command.caption}</span>}
        </button>
      ),
  );
}

interface Props {
  desk: Desk;
  focus: () => void;
  query: string;
  setQuery: (query: string) => void;
  hits: TreeNode[];
  searchBox: Ref<HTMLInputElement>;
}

export function Toolbar({ desk, focus, query, setQuery, hits, searchBox }: Props) {
  const at = desk.part ? hits.indexOf(desk.part.node) : -1;
  const step = (by: number) => {
    const hit = hits.at(at < 0 ? Math.min(by, 0) : (at + by) % hits.length);
    if (hit) desk.select(hit.address);
  };
  return (
    <div className="graph-toolbar" role="toolbar" aria-label="Tree">
      {[ADDING, [...SHAPING, ...COPYING], LOOKING].map((group, index) => (
        <span key={index} className="graph-tools">
          <Tools desk={desk} of={group} focus={focus} />
        </span>
      ))}
      <label className="graph-search">
        <input
          ref={searchBox}
          type="search"
          placeholder="Search"
          aria-label="Search the tree"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
            if (event.key !== "Escape") return;
            setQuery("");
            focus();
          }}
        />
        {query.trim() && <output>{at < 0 ? hits.length : `${at + 1} of ${hits.length}`}</output>}
      </label>
    </div>
  );
}

/** What floats over the graph's corners: the way here, and the view's own buttons. */
export function Corners({ desk, focus }: Pick<Props, "desk" | "focus">) {
  const { workspace, document } = desk;
  return (
    <>
      <nav className="graph-trail" aria-label="Subtrees stepped into">
        {callsTo(document).map((call, index) => (
          <button key={index} className="link" onClick={() => goBack(workspace, call)}>
            {call.from.name}
          </button>
        ))}
        <button
          className="link"
          aria-current
          title="Select the tree itself, with its keys"
          onClick={() => desk.select([document.index])}
        >
          {document.name}
        </button>
      </nav>
      <div className="graph-view">
        <Tools desk={desk} of={VIEWING} focus={focus} />
      </div>
    </>
  );
}
