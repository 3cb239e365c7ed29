import type { TreePicture } from "../../data/format";
import { changeCheck } from "../../dom";
import type { Cursor } from "../../replay/cursor";
import type { Workspace } from "../workspace";

/** A column tells apart the nodes that are written on one line. */
function placesOf(
  node: (TreePicture["nodes"][number] & { column?: number }) | undefined,
): string[] {
  if (!node) return [];
  return node.column ? [node.place, `${node.place}:${node.column}`] : [node.place];
}

/** Returns a call that tells the other panels what the chosen agent runs, when that has changed. */
export function activityTeller(workspace: Workspace): (cursor: Cursor | undefined) => void {
  const hasChanged = changeCheck();
  return (cursor) => {
    const actor = cursor?.actor;
    const branch = cursor && actor?.pose(cursor.tick) && cursor.mind?.branch.at(cursor.tick);
    const tree = cursor?.recording.trees.get(branch?.tree ?? -1);
    if (!hasChanged(tree && actor?.name, tree, branch?.running.join())) return;
    const running = new Set(branch?.running.flatMap((node) => placesOf(tree?.nodes[node])));
    workspace.setActivity(actor && tree && { agent: actor.name, running });
  };
}
