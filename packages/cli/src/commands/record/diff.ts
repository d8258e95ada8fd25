import type { Outcome } from "../../command.js";
import { paintDiff } from "../../terminal.js";
import { withMission } from "./fabric.js";

export async function diff(repo: string, id: string | undefined, relative = false): Promise<Outcome> {
  const { formatDiff } = await import("@cape-r/edit-ir");
  const { repositoryPrefix } = await import("@cape-r/workspace");
  return withMission(repo, id, async (mission) => {
    const prefix = relative ? "" : await repositoryPrefix(repo);
    const diff = formatDiff(mission.changes().map((change) => ({ ...change, path: prefix + change.path })));
    return { json: { id: mission.id, tree: mission.state.tree, diff }, text: paintDiff(diff) };
  });
}
