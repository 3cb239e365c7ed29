import { type KeyboardEvent, use, useEffect, useRef, useState } from "react";
import { fileNameOf, folderOf, spaced } from "../project/documents";
import type { Path } from "../protocol";
import type { ProjectDocument } from "../workspace";
import { CommandsContext } from "./commands";
import { useMember, usePart, useProject } from "./hooks";
import { Icon, IconButton } from "./icon";

export function KindBadge({ kind }: { kind: string }) {
  return (
    <span className="ed-kind" data-kind={kind}>
      {spaced(kind)}
    </span>
  );
}

function File({ path, documents }: { path: Path; documents: ProjectDocument[] }) {
  const project = useProject();
  const commands = use(CommandsContext);
  const open = usePart(({ selection }) =>
    selection?.path === path ? (selection.address?.[0] ?? 0) : undefined,
  );
  const isDraft = usePart(({ drafts }) => Object.hasOwn(drafts, path));
  const isDeleted = usePart(({ texts }) => !texts.has(path));
  const isInConflict = usePart(({ conflicts }) => conflicts.has(path));
  const problems = useMember("problems").filter((problem) => problem.path === path);
  const level =
    problems.some((problem) => problem.is_error) || isInConflict
      ? "error"
      : problems[0] && "warning";
  const isOpen = open !== undefined;
  const group = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isOpen) group.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);
  const remove = () => {
    project.change(`Delete ${path}`, { [path]: null });
    project.notify(`${path} is deleted when you save. Ctrl+Z brings it back.`);
  };
  const restore = () =>
    project.change(`Restore ${path}`, { [path]: project.getState().disk.get(path)?.text ?? null });
  return (
    <div ref={group} className="ed-file" role="group" aria-label={path}>
      <div className="ed-entry" aria-current={isOpen && documents.length === 0}>
        <button
          className="ed-pick"
          title={path}
          data-level={level}
          onClick={() => project.select({ path, address: [documents[0]?.index ?? 0], by: "other" })}
        >
          <span className="ed-cut">{isDeleted ? <s>{fileNameOf(path)}</s> : fileNameOf(path)}</span>
          {problems.length > 0 && <b>{problems.length}</b>}
          {isDraft && <span className="ed-unsaved" title="Not saved" />}
        </button>
        <span className="ed-actions">
          {isDeleted ? (
            <IconButton icon="undo" label={`Restore ${path}`} onClick={restore} />
          ) : (
            <>
              <IconButton
                icon="rename"
                label={`Rename ${path}`}
                onClick={() => commands.move(path)}
              />
              <IconButton icon="delete" label={`Delete ${path}`} onClick={remove} />
            </>
          )}
        </span>
      </div>
      {documents.map(({ index, kind, name }) => (
        <div key={index} className="ed-entry ed-document" aria-current={open === index}>
          <button
            className="ed-pick"
            title={name}
            onClick={() => project.select({ path, address: [index], by: "other" })}
          >
            <span className="ed-cut">{name}</span>
            <KindBadge kind={kind} />
          </button>
        </div>
      ))}
    </div>
  );
}

/** The arrow keys walk the list, from the filter down. */
function walk(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .ed-pick")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && event.target === stops[0])
    event.currentTarget.querySelector<HTMLElement>(".ed-document .ed-pick")?.click();
  if (!step) return;
  event.preventDefault();
  stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
}

export function Files() {
  const commands = use(CommandsContext);
  const [filter, setFilter] = useState("");
  const [shut, setShut] = useState<string[]>([]);
  const documents = useMember("documents");
  // As one text, so that typing in a file does not draw the list again.
  const paths = usePart(({ texts, disk }) => JSON.stringify([...texts.keys(), ...disk.keys()]));
  const all = new Set(JSON.parse(paths) as Path[]);
  const words = filter.toLowerCase().split(" ");
  const fits = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const files = [...all].sort().flatMap((path) => {
    const found = documents.filter(
      (one) => one.path === path && fits(`${path} ${one.kind} ${one.name}`),
    );
    return found.length > 0 || fits(path) ? [{ path, documents: found }] : [];
  });
  const folders = [...new Set(files.map(({ path }) => folderOf(path)))].sort();
  return (
    <nav className="ed-panel ed-files" aria-label="Files" onKeyDown={walk}>
      <div className="ed-head">
        <input
          type="search"
          aria-label="Find a file or a document"
          placeholder="Find (Ctrl+P)"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <IconButton icon="add" label="New file or document" onClick={commands.create} />
      </div>
      <div className="ed-scroll">
        {folders.map((folder) => {
          const isShut = shut.includes(folder) && filter === "";
          const toggle = () =>
            setShut(isShut ? shut.filter((one) => one !== folder) : [...shut, folder]);
          return (
            <div key={folder}>
              {folder && (
                <button className="ed-pick ed-folder" aria-expanded={!isShut} onClick={toggle}>
                  <Icon name={isShut ? "right" : "down"} />
                  <span className="ed-cut">{folder.slice(0, -1)}</span>
                </button>
              )}
              {files.map(
                (file) =>
                  !isShut && folderOf(file.path) === folder && <File key={file.path} {...file} />,
              )}
            </div>
          );
        })}
        {useMember("unreadable").map(({ path, cause }) => (
          <p key={path} className="ed-note" data-level="warning">
            {path} cannot be read: {cause}
          </p>
        ))}
        {files.length === 0 && filter && <p className="ed-note">Nothing matches.</p>}
      </div>
    </nav>
  );
}
