/** The lists of commands: the context menu and the key help. */

import type { KeyboardEvent } from "react";
import { ADDING, COPYING, GROUPS, LOOKING, MOVING, SHAPING } from "./commands";
import type { Desk } from "./desk";
import { Icon } from "./icons";
import { fits, run, shownKey } from "./keys";
import { Modal } from "./modal";

interface MenuProps {
  desk: Desk;
  at: { x: number; y: number };
  close: () => void;
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll("button")];
  items.at((items.indexOf(event.target as HTMLButtonElement) + by) % items.length)?.focus();
}

export function Menu({ desk, at, close }: MenuProps) {
  const groups = [ADDING, SHAPING, COPYING, MOVING, LOOKING]
    .map((group) => group.filter((command) => fits(command, desk)))
    .filter((group) => group.length > 0);
  return (
    <Modal className="graph-menu" label="Commands" at={at} close={close}>
      <div role="menu" onKeyDown={moveFocus}>
        {groups.map((group) => (
          <div key={group[0]?.label} role="group">
            {group.map((command) => (
              <button
                key={command.label}
                role="menuitem"
                onMouseMove={(event) => event.currentTarget.focus()}
                onClick={() => {
                  close();
                  run(command, desk);
                }}
              >
                <span>{command.icon && <Icon name={command.icon} />}</span>
                {command.label}
                <kbd aria-hidden>{shownKey(command)}</kbd>
              </button>
            ))}
          </div>
        ))}
      </div>
    </Modal>
  );
}

export function Help({ close }: { close: () => void }) {
  return (
    <Modal className="graph-help" label="Keys of the graph" close={close}>
      <header>
        <h2>Keys of the graph</h2>
        <button onClick={close}>Close</button>
      </header>
      <div className="graph-columns">
        {Object.entries(GROUPS).map(([title, commands]) => (
          <section key={title}>
            <h3>{title}</h3>
            {commands.map((command) => (
              <p key={command.label}>
                {command.label} <kbd>{shownKey(command)}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <p className="muted">
        Drag a card to move it, and press Escape to let it go back. Drag the ground or scroll to
        pan, and hold Ctrl to zoom. A double click steps into a subtree, or folds a branch.
      </p>
    </Modal>
  );
}
