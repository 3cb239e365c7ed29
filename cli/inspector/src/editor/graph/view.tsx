/** Holds the state of one tree's graph, and gives the commands their desk. */

import type { XYPosition } from "@xyflow/react";
import { useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type { Address, ProjectDocument, State, Workspace } from "../workspace";
import { useCamera } from "./camera";
import { Canvas } from "./canvas";
import type { Desk } from "./desk";
import { useCommandKeys } from "./keys";
import { layOut } from "./layout";
import { placesOf, problemsOn, runningIn, search } from "./marks";
import type { Memory } from "./memory";
import { Help, Menu } from "./menus";
import { ancestors, partAt, type Tree, type TreeNode } from "./model";
import { QuestionDialog, type Question } from "./question";
import { Corners, Toolbar } from "./toolbar";
import { takeArrival } from "./travel";

interface Props {
  workspace: Workspace;
  document: ProjectDocument;
  tree: Tree;
  memory: Memory;
  isStale: boolean;
}

type Overlay = { question: Question } | { menu: XYPosition } | { help: true };

const useMember = <Name extends keyof State>(workspace: Workspace, name: Name) =>
  useSyncExternalStore(workspace.subscribe, () => workspace.getState()[name]);

export function TreeView({ workspace, document, tree, memory, isStale }: Props) {
  const { path } = document;
  const surface = useRef<HTMLDivElement>(null);
  const searchBox = useRef<HTMLInputElement>(null);
  const [overlay, setOverlay] = useState<Overlay>();
  const [query, setQuery] = useState("");
  const [folded, setFolded] = useState(memory.folded);
  const [isFollowing, setIsFollowing] = useState(false);

  const selection = useMember(workspace, "selection");
  const address = selection?.path === path ? selection.address : null;
  const part = useMemo(() => (address ? partAt(tree, address) : undefined), [tree, address]);
  const hiding = part ? ancestors(part.node).filter(({ id }) => folded.has(id)) : [];
  if (hiding.length > 0) setFolded(refolded(folded, hiding, false));
  const layout = useMemo(() => layOut(tree.root, ({ id }) => folded.has(id)), [tree, folded]);

  const activity = useMember(workspace, "activity");
  const isLive = activity !== undefined;
  const places = useMemo(() => isLive && placesOf(tree, path), [isLive, tree, path]);
  const running = useMemo(
    () => (places && activity ? runningIn(places, activity.running) : new Set<TreeNode>()),
    [places, activity],
  );
  const followed = isFollowing ? [...running].findLast((one) => layout.boxes.has(one)) : undefined;
  const target = followed ?? part?.node;
  const { first, moves } = useCamera(surface, memory, layout, target && layout.boxes.get(target));

  const desk = useMemo((): Desk => {
    const select = (address: Address) => workspace.select({ path, address, by: "graph" });
    return {
      ...{ workspace, document, tree, layout, part, isStale, select },
      apply(label, edit) {
        if (workspace.getState().texts.get(path) !== tree.text)
          throw new Error("The file has changed in the meantime, so nothing was done.");
        const { text, address, newFiles } = edit();
        workspace.change(label, { ...newFiles, [path]: text });
        select(address);
      },
      ask: (question) => setOverlay({ question }),
      fold(nodes, isFolded) {
        const hider = part && ancestors(part.node).findLast((one) => nodes.includes(one));
        if (isFolded && hider) select(hider.address);
        setFolded((old) => refolded(old, nodes, isFolded));
      },
      show(what) {
        const anchor = surface.current?.querySelector("[aria-selected=true]") ?? surface.current;
        const { left = 0, top = 0 } = anchor?.getBoundingClientRect() ?? {};
        setOverlay(what === "help" ? { help: true } : { menu: { x: left + 32, y: top + 24 } });
      },
      focusSearch: () => searchBox.current?.select(),
      ...moves,
    };
  }, [workspace, document, path, tree, layout, part, isStale, moves]);
  useCommandKeys(surface, desk);

  useLayoutEffect(() => {
    memory.folded = folded;
  }, [memory, folded]);
  useLayoutEffect(() => {
    if (takeArrival()) surface.current?.focus();
  }, []);

  const allProblems = useMember(workspace, "problems");
  const problems = useMemo(
    () => problemsOn(tree, path, isStale ? [] : allProblems),
    [tree, path, isStale, allProblems],
  );
  const hits = useMemo(() => search(tree, query), [tree, query]);
  const hitSet = useMemo(() => (query.trim() ? new Set(hits) : undefined), [hits, query]);

  const focus = () => surface.current?.focus({ preventScroll: true });
  // A command that opens another overlay has replaced this one by the time that it is closed.
  const close = () => setOverlay((now) => (now === overlay ? undefined : now));
  const find = (query: string) => {
    setQuery(query);
    const found = search(tree, query);
    if (found[0] && !found.some((node) => node === part?.node)) desk.select(found[0].address);
  };
  return (
    <>
      <Toolbar {...{ desk, focus, query, hits, searchBox }} setQuery={find} />
      <div className={`graph-stage${isStale ? " is-stale" : ""}`}>
        <div
          ref={surface}
          className="graph-surface"
          role="tree"
          aria-label={document.name}
          aria-activedescendant={part?.node.id}
          tabIndex={0}
          onPointerDownCapture={focus}
          onFocus={focus}
          onContextMenu={(event) => {
            event.preventDefault();
            setOverlay({ menu: { x: event.clientX, y: event.clientY } });
          }}
        >
          {first && (
            <Canvas
              {...{ desk, problems, running }}
              hits={hitSet}
              viewport={first}
              memory={memory}
            />
          )}
        </div>
        <Corners desk={desk} focus={focus} />
        {running.size > 0 && (
          <label className="graph-agent toggle" title="Keep what it runs in view">
            <input
              type="checkbox"
              checked={isFollowing}
              onChange={() => setIsFollowing(!isFollowing)}
            />
            Follow {activity?.agent}
          </label>
        )}
      </div>
      {overlay && "question" in overlay && <QuestionDialog {...overlay} close={close} />}
      {overlay && "menu" in overlay && <Menu desk={desk} at={overlay.menu} close={close} />}
      {overlay && "help" in overlay && <Help close={close} />}
    </>
  );
}

function refolded(folded: ReadonlySet<string>, nodes: TreeNode[], isFolded: boolean) {
  const next = new Set(folded);
  for (const { id } of nodes) next[isFolded ? "add" : "delete"](id);
  return next;
}
