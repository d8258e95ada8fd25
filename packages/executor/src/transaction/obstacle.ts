import type { Evidence } from "@cape-r/contract-ir";
import type { MissionView } from "../source/files.js";
import { readText } from "../source/files.js";

// What a shell exits with when it cannot run a command, or cannot find it.
const NOT_STARTED = [126, 127];
const NO_SCRIPT = /Missing script:|Command "[^"]+" not found|No rule to make target|Could not read package\.json/;
const NO_PACKAGE = /Cannot find (?:package|module) '(@?\w[^']*)'|No module named '?([\w.]+)/;
const NO_RUNNER = /python[\d.]*: No module named/;
const MANIFEST = /^(?:package\.json|pyproject\.toml|setup\.(?:py|cfg)|requirements[\w-]*\.txt)$/;

/** Why no edit could be judged by a criterion as it stands, and what it needs, if its first run shows that. */
export function obstacleIn(mission: MissionView, evidence: Evidence): string | undefined {
  const { outcome, command, exitCode = 0, tests, summary, output, notes = [], lacks } = evidence;
  if (outcome === "passed") return undefined;
  if (lacks) return `"${command}" fails for want of something that isolation removed. ${lacks.join(" ")}`;
  if (typeof tests !== "object" && (NOT_STARTED.includes(exitCode) || NO_SCRIPT.test(output))) {
    return `"${command}" could not start, so no edit can be judged. ${[summary, ...notes].join(" ")}`;
  }
  const [, script, python] = NO_PACKAGE.exec(summary) ?? [];
  const name = script ?? python;
  // A package that no manifest names may be a misspelt import, and so the very fault to mend.
  if (!name || !(isDeclared(mission, name) || NO_RUNNER.test(summary))) return undefined;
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
