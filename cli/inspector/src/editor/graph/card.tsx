/** One node's card, with its decorators above and its services below. */

import type { Node, NodeProps } from "@xyflow/react";
import { createContext, memo, useContext, type MouseEvent } from "react";
import { isWithin } from "../yaml";
import { attempt, type Desk } from "./desk";
import { Icon, iconFor } from "./icons";
import type { Box } from "./layout";
import type { PlacedProblem } from "./marks";
import { ancestors, descendants, isEmpty, titleOf, type Row, type TreeNode } from "./model";
import { askForCase, askForNode } from "./palette";
import { detailOf, glued, socketText } from "./size";
import { stepIn } from "./travel";

export type CardNode = Node<{ box: Box }, "card">;

export interface Scene {
  desk: Desk;
  problems: ReadonlyMap<TreeNode, PlacedProblem[]>;
  running: ReadonlySet<TreeNode>;
  /** `undefined` while nothing is searched for. */
  hits: ReadonlySet<TreeNode> | undefined;
  dragged: TreeNode | undefined;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

const classes = (always: string, when: Record<string, unknown>) =>
  [always, ...Object.keys(when).filter((name) => when[name])].join(" ");

const clamped = (lines: number) => ({ WebkitLineClamp: lines, height: `${lines}lh` });

const severity = (problems: PlacedProblem[]) => ({
  "has-error": problems.some(({ problem }) => problem.is_error),
  "has-problem": problems.length > 0,
});

const wording = (problems: PlacedProblem[]) =>
  problems
    .map(({ problem }) => [problem.message, problem.help ?? []].flat().join("\n"))
    .join("\n\n");

export const Card = memo(function Card({ data: { box } }: NodeProps<CardNode>) {
  const scene = useContext(SceneContext);
  if (!scene) return null;
  const { desk, hits, dragged } = scene;
  const { node, isFolded } = box;
  const held = isFolded ? descendants(node) : [node];
  const problems = held.flatMap((one) => scene.problems.get(one) ?? []);
  const part = desk.part?.node.id === node.id ? desk.part : undefined;
  const isHit = held.some((one) => hits?.has(one));
  const choose = (row?: Row) => () => desk.select((row ?? node).address);
  const act = (action: () => void) => (event: MouseEvent) => {
    event.stopPropagation();
    attempt(desk.workspace, action);
  };
  const toggle = () => desk.fold([node], !isFolded);
  const open = () => (node.subtree === undefined ? toggle() : stepIn(desk, node));

  const line = (row: Row, index: number) => {
    const own = problems.filter((placed) => placed.row === row);
    return (
      <div
        key={index}
        className={classes(`graph-row graph-${row.sort}`, {
          "is-chosen": part?.row === row,
          ...severity(own),
        })}
        title={wording(own) || `${row.name}: ${row.summary}`}
        onClick={choose(row)}
        onContextMenu={choose(row)}
      >
        <Icon name={row.sort} />
        <span style={clamped(box.rowLines[node.rows.indexOf(row)] ?? 1)}>
          <b>{row.name}</b> {glued(row.summary)}
        </span>
      </div>
    );
  };

  return (
    <div
      id={node.id}
      role="treeitem"
      aria-label={isEmpty(node) ? socketText(node) : `${titleOf(node)} ${detailOf(node)}`.trim()}
      aria-level={ancestors(node).length + 1}
      aria-selected={!!part}
      aria-expanded={node.children.length > 0 ? !isFolded : undefined}
      className={classes(`graph-card graph-${node.category}`, {
        "is-running": scene.running.has(node),
        "is-off": [node, ...ancestors(node)].some(({ isDisabled }) => isDisabled),
        "is-disabled": node.isDisabled,
        "is-hit": isHit,
        "is-faint": (hits && !isHit) || (dragged && isWithin(node.address, dragged.address)),
        ...severity(problems),
      })}
    >
      {node.label && !isEmpty(node) && (
        <div
          className="graph-row graph-label"
          onClick={choose()}
          onContextMenu={choose()}
          onDoubleClick={act(() => node.slot.form === "map" && askForCase(desk, node))}
        >
          <span>{node.label}</span>
        </div>
      )}
      {node.rows.filter(({ sort }) => sort !== "service").map(line)}
      {isEmpty(node) ? (
        <div
          className="graph-head"
          onContextMenu={choose()}
          onClick={act(() => {
            desk.select(node.address);
            if (!desk.isStale) askForNode(desk, { node, side: "inside" });
          })}
        >
          <Icon name="empty" />
          {socketText(node)}
        </div>
      ) : (
        <div
          className={classes("graph-head", { "is-tall": box.detailLines > 0 })}
          title={wording(problems) || [titleOf(node), detailOf(node)].join("\n").trim()}
          onClick={choose()}
          onContextMenu={choose()}
          onDoubleClick={act(open)}
        >
          <Icon name={iconFor(node.category, node.kind)} />
          <b>{titleOf(node) || "no kind"}</b>
          <span style={clamped(box.detailLines || 1)}>{glued(detailOf(node))}</span>
          {node.subtree !== undefined && (
            <button
              className="graph-enter nodrag"
              tabIndex={-1}
              title="Step in"
              onClick={act(open)}
            >
              <Icon name="enter" />
            </button>
          )}
        </div>
      )}
      {node.rows.filter(({ sort }) => sort === "service").map(line)}
      {problems.length > 0 && (
        <i className="graph-badge" title={wording(problems)}>
          {problems.length}
        </i>
      )}
      {node.children.length > 0 && (
        <button
          className="graph-fold nodrag"
          style={{ top: box.port }}
          tabIndex={-1}
          title={isFolded ? "Unfold" : "Fold"}
          onClick={act(toggle)}
        >
          {isFolded ? held.filter((one) => !isEmpty(one)).length - 1 : "−"}
        </button>
      )}
    </div>
  );
});
