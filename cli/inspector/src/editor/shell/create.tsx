import { useState } from "react";
import { faultInName } from "../names/rename";
import { folderOf, meant, spaced } from "../project/documents";
import { moved } from "../project/moving";
import { withDocument, withEnemy } from "../project/starters";
import type { Path } from "../protocol";
import { dig } from "../schema/match";
import { type Kind, KINDS } from "../schema/source";
import { attempt, Dialog, TextBox } from "./dialog";
import { useMember, useProject } from "./hooks";

const COMMON: Kind[] = ["tree", "archetype", "body", "scene", "query"];
const CHOICES = ["enemy" as const, ...new Set([...COMMON, ...KINDS])];
const ABOUT_ENEMY = "A tree, an archetype and a body, and a scene in which a player fights them.";

export function NewDialog({ close }: { close: () => void }) {
  const project = useProject();
  const texts = useMember("texts");
  const state = project.getState();
  const [kind, setKind] = useState<Kind | "enemy">(texts.size === 0 ? "enemy" : "tree");
  const [name, setName] = useState("");
  const [typedPath, setPath] = useState<Path>();
  // A scene loads all that is below its folder, so a new enemy keeps to a folder of its own.
  const folder =
    kind === "enemy" && texts.size > 0 ? `${name}/` : folderOf(state.selection?.path ?? "");
  const path = typedPath ?? (name && `${folder}${name}.yaml`);
  const { value: drafts, fault } = attempt(() => {
    if (name === "") return undefined;
    const loaded = Object.entries(state.scenes).filter(([scene]) =>
      path.startsWith(folderOf(scene)),
    );
    const scenes = {
      ...state.scenes,
      ...Object.fromEntries(loaded.map(([scene, paths]) => [scene, [...paths, path]])),
    };
    const kinds = kind === "enemy" ? ["tree", "archetype", "body"] : [kind];
    const [other] = kinds
      .flatMap((one) => meant({ ...state, scenes }, one, name, path))
      .filter((one) => loaded.length > 0 || folderOf(one.path) === folderOf(path));
    const fault =
      faultInName(name, false) ??
      (other && `${other.path} already has the ${spaced(other.kind)} \`${name}\`.`);
    if (fault) throw new Error(fault);
    return kind === "enemy" ? withEnemy(state, name, path) : withDocument(state, kind, name, path);
  });
  const confirm = () => {
    if (!drafts) return;
    project.change(`New ${spaced(kind)} ${name}`, drafts);
    const made = project.getState().documents.filter((one) => one.path === path);
    project.select({
      path,
      address: [made.at(kind === "enemy" ? 0 : -1)?.index ?? 0],
      by: "other",
    });
    close();
  };
  return (
    <Dialog
      title="New"
      verb="Create"
      fault={fault}
      isDisabled={!drafts}
      confirm={confirm}
      close={close}
    >
      <div className="ed-choices" role="radiogroup" aria-label="Kind">
        {CHOICES.map((one) => (
          <label key={one}>
            <input type="radio" name="kind" checked={one === kind} onChange={() => setKind(one)} />
            {spaced(one)}
          </label>
        ))}
      </div>
      <p className="muted ed-about">
        {kind === "enemy"
          ? ABOUT_ENEMY
          : String(dig(state.schema, "definitions", kind, "description") ?? "")}
      </p>
      <TextBox label="Name" value={name} set={setName} />
      <TextBox label="File" value={path} set={setPath} />
      {texts.has(path) && !fault && <p className="muted">It is added to the end of that file.</p>}
    </Dialog>
  );
}

export function MoveDialog({ path, close }: { path: Path; close: () => void }) {
  const project = useProject();
  const [to, setTo] = useState(path);
  useMember("texts");
  const { value: drafts, fault } = attempt(() =>
    to === path ? undefined : moved(project.getState(), path, to),
  );
  const others = Object.keys(drafts ?? {}).filter((one) => one !== path && one !== to);
  const confirm = () => {
    if (!drafts) return;
    project.change(`Rename ${path}`, drafts);
    project.select({ path: to, address: null, by: "other" });
    close();
  };
  return (
    <Dialog
      title="Rename the file"
      verb="Rename"
      fault={fault}
      isDisabled={!drafts}
      confirm={confirm}
      close={close}
    >
      <TextBox label="File" value={to} set={setTo} />
      {others.length > 0 && (
        <p className="muted">Its path is also changed in {others.join(", ")}.</p>
      )}
    </Dialog>
  );
}
