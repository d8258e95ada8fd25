import type { Evidence } from "@cape-r/contract-ir";
import { withCauses } from "@cape-r/validator";
import type { MissionView } from "../source/files.js";
import { readText } from "../source/files.js";

const MANIFEST = /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w-]*\.txt)$/;

/** Why no edit could be judged by a criterion as it stands, and what it needs, if its first run shows that. */
export function obstacleIn(mission: MissionView, evidence: Evidence): string | undefined {
  const { outcome, command, summary, notes = [], lacks, missing = [] } = withCauses(evidence, mission.root);
  if (outcome === "passed") return undefined;
  if (lacks) return `"${command}" fails for want of something that isolation removed. ${lacks.join(" ")}`;
  if (missing.some(({ kind, name }) => kind === "command" && !name)) {
    return `"${command}" could not start, so no edit can be judged. ${[summary, ...notes].join(" ")}`;
  }
  const { kind, name } =
    missing.find(({ kind }) => kind === "command" || kind === "package" || kind === "module") ?? {};
  // A package that no manifest names may be a misspelt import, and so the very fault to mend.
  if (!name || !(isDeclared(mission, name) || kind === "command")) return undefined;
  return `"${command}" needs ${name}, which it cannot find. Install the project's dependencies, then run the mission again.`;
}

function isDeclared(mission: MissionView, name: string): boolean {
  const manifests = [...mission.files().keys()].filter((path) => MANIFEST.test(path));
  return manifests.some((path) =>
    readText(mission, path)
      ?.text.split(/[^\w@/.-]+/)
      .includes(name),
  );
}
