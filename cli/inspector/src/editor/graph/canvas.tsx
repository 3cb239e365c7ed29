/** Draws the cards and the lines between them, and lets cards be dragged. */

import { ReactFlow, useReactFlow, ViewportPortal } from "@xyflow/react";
import type { OnNodeDrag, Viewport, XYPosition } from "@xyflow/react";
import { useEffect, useMemo, useState } from "react";
import { LEAST_ZOOM, MOST_ZOOM } from "./camera";
import { Card, SceneContext, type CardNode, type Scene } from "./card";
import { attempt } from "./desk";
import { dropAt, type Drop } from "./drop";
import { move } from "./edits";
import { wire, type Layout } from "./layout";
import type { Memory } from "./memory";
import { ancestors, isEmpty, titleOf, type TreeNode } from "./model";

const NODE_TYPES = { card: Card };

/** All the lines are one path, which costs far less than an edge for each. */
function wires({ boxes }: Layout, nodes: Iterable<TreeNode>): string {
  const paths = [...nodes].map((node) => {
    const [parent, child] = [node.parent && boxes.get(node.parent), boxes.get(node)];
    return parent && child ? wire(parent, child) : "";
  });
  return paths.join("");
}

interface Drag {
  node: TreeNode;
  pointer?: XYPosition;
  drop?: Drop;
}

interface Props extends Omit<Scene, "dragged"> {
  viewport: Viewport;
  memory: Memory;
}

export function Canvas({ desk, problems, running, hits, viewport, memory }: Props) {
  const { layout, isStale, part } = desk;
  const flow = useReactFlow();
  const [drag, setDrag] = useState<Drag>();
  const [isMoving, setIsMoving] = useState(false);
  const dragged = drag?.node;
  const scene = useMemo(
    () => ({ desk, problems, running, hits, dragged }),
    [desk, problems, running, hits, dragged],
  );
  const nodes = useMemo(
    () =>
      [...layout.boxes.values()].map((box): CardNode => {
        const { node, x, y, width, height } = box;
        const draggable = !isStale && !isEmpty(node) && !!node.parent;
        // With its size and handles given, a card that is out of view is never mounted.
        const known = { width, height, measured: { width, height }, handles: [] };
        return {
          id: node.id,
          type: "card",
          position: { x, y },
          data: { box },
          draggable,
          // It must stay mounted as the view scrolls away from it, or the drag would end.
          dragging: node === dragged,
          ...known,
        };
      }),
    [layout, isStale, dragged],
  );
  const allWires = useMemo(() => wires(layout, layout.boxes.keys()), [layout]);

  useEffect(() => {
    const cancel = ({ key }: KeyboardEvent) => key === "Escape" && setDrag(undefined);
    if (dragged) addEventListener("keydown", cancel);
    return () => removeEventListener("keydown", cancel);
  }, [dragged]);

  const follow: OnNodeDrag<CardNode> = (event) => {
    const { clientX: x = 0, clientY: y = 0 } =
      "touches" in event ? (event.touches[0] ?? {}) : event;
    const pointer = flow.screenToFlowPosition({ x, y });
    setDrag((drag) => drag && { ...drag, pointer, drop: dropAt(layout, drag.node, pointer) });
  };

  function land() {
    setDrag(undefined);
    const place = drag?.drop?.place;
    // The text may have changed on disk since the card was picked up.
    if (!dragged || !place || !layout.boxes.has(dragged)) return;
    attempt(desk.workspace, () =>
      desk.apply(`Move ${dragged.kind}`, () => move(desk.tree, dragged, place)),
    );
  }

  const mark = drag?.drop?.mark;
  return (
    <SceneContext value={scene}>
      <ReactFlow
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        defaultViewport={viewport}
        minZoom={LEAST_ZOOM}
        maxZoom={MOST_ZOOM}
        forceColorMode="dark"
        attributionPosition="bottom-left"
        onlyRenderVisibleElements
        panOnScroll
        panOnScrollSpeed={1}
        zoomOnDoubleClick={false}
        nodeDragThreshold={5}
        nodesConnectable={false}
        nodesFocusable={false}
        elementsSelectable={false}
        disableKeyboardA11y
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        className={isMoving ? "is-moving" : undefined}
        onMoveStart={(event) => setIsMoving(!!event)}
        onMoveEnd={(event, viewport) => {
          setIsMoving(false);
          memory.viewport = viewport;
          memory.isPlacedByHand ||= !!event;
        }}
        onPaneClick={() => desk.select([desk.document.index])}
        onNodeDragStart={(_, { data }) => setDrag({ node: data.box.node })}
        onNodeDrag={follow}
        onNodeDragStop={land}
      >
        <ViewportPortal>
          <svg className="graph-wires">
            <path d={allWires} />
            {part && (
              <path className="is-chosen" d={wires(layout, [part.node, ...ancestors(part.node)])} />
            )}
            <path className="is-running" d={wires(layout, running)} />
          </svg>
          {mark && (
            <div
              className={`graph-drop is-${drag.drop?.place.side}`}
              style={{ left: mark.x, top: mark.y, width: mark.width, height: mark.height }}
            />
          )}
          {drag?.pointer && (
            <div
              className={`graph-carried graph-${drag.node.category}`}
              style={{ left: drag.pointer.x, top: drag.pointer.y }}
            >
              {titleOf(drag.node)}
            </div>
          )}
        </ViewportPortal>
      </ReactFlow>
    </SceneContext>
  );
}
