import { changeCheck } from "../../dom";
import type { Cursor } from "../../replay/cursor";
import type { Workspace } from "../workspace";

/** Returns a call that tells the other panels what the chosen agent runs, when that has changed. */
export function activityTeller(workspace: Workspace): (cursor: Cursor | undefined) => void {
  const hasChanged = changeCheck();
  return (cursor) => {
    const actor = cursor?.actor;
    const branch = cursor && actor?.pose(cursor.tick) && cursor.mind?.branch.at(cursor.tick);
    const tree = cursor?.recording.trees.get(branch?.tree ?? -1);
    if (!hasChanged(tree && actor?.name, tree, branch?.running.join())) return;
    const running = new Set(branch?.running.flatMap((node) => tree?.nodes[node]?.place ?? []));
    workspace.setActivity(actor && tree && { agent: actor.name, running });
  };
}
