import { type Contract, isHidden, isUnprotected } from "@cape-r/contract-ir";
import { decodeText } from "@cape-r/syntax";
import { type FileChange, foldersAbove, readVersion, resolvePath } from "@cape-r/workspace";
import { statIn } from "../tree.js";
import type { Reason } from "../verdict.js";
import { reachOf } from "./commands.js";
import { isRunnerConfig, isTest } from "./files.js";
import { changedPart } from "./parts.js";

/** A criterion that runs one of these is trying the program out, and the program is what the edit is there to change. */
const THE_PROGRAM = /^(?:src|lib|app)\/|(?:^|\/)(?:main|app|index|cli|server|__main__)\.\w+$/;
const A_CHECKER = /test|check|verif|spec|judge|grade/i;
const MAX_SCRIPT_BYTES = 1 << 20;

/** Keeps an edit from changing what it is judged by. */
export interface Protection {
  /** Why a path may not be written at all. */
  ofPath(path: string): Reason | undefined;
  /** Why this change may not be made to a file of which only a part is protected. */
  ofChange(change: FileChange): Reason | undefined;
  /** Whether a criterion runs this file, although it is left open to edits. */
  isRunUnprotected(path: string): boolean;
}

/** What is protected in the tree on disk, with `base` laid over it. Tests that a mission has added are its own to change. */
export function protectionOf(root: string, contract: Contract, base: readonly FileChange[] = []): Protection {
  const laid = new Map(base.map(({ path, after }) => [path, after]));
  const exists = (path: string): boolean =>
    laid.has(path) ? laid.get(path) !== null : statIn(root, path)?.isDirectory() === false;
  const commands = contract.criteria.flatMap((criterion) => ("run" in criterion ? criterion.run : []));
  const resolve = (path: string, follow = true): string[] => {
    const resolution = resolvePath(root, path, { follow });
    return resolution.ok ? [resolution.path] : [];
  };
  const reach = reachOf(commands, (path) => {
    const [file] = resolve(path).filter((real) => !isHidden(contract, real));
    if (file === undefined) return undefined;
    const stats = statIn(root, file);
    const version = laid.has(file)
      ? laid.get(file)
      : stats?.isFile() && stats.size <= MAX_SCRIPT_BYTES && readVersion(root, file);
    return version ? decodeText(version.bytes)?.text : undefined;
  });
  const named = [...reach.scripts].flatMap((path) => [path, `${path}.js`]);
  const scripts = new Set(named.flatMap((path) => [...resolve(path), ...resolve(path, false)]));
  const suites = new Set([...reach.suites].flatMap((path) => resolve(path)));
  const isProgram = (path: string): boolean =>
    (THE_PROGRAM.test(path) || reach.observed.has(path)) && !A_CHECKER.test(path);
  const applies = (path: string): boolean => commands.length > 0 && !isUnprotected(contract, path);
  const refuse = (path: string, what: string, instead: string): Reason => ({
    code: "protected",
    message: `${what}, so it is protected. ${instead} Only the contract can allow this, in scope.unprotect.`,
    path,
  });

  return {
    ofPath(path) {
      if (!applies(path)) return undefined;
      const instead = "Change the code under test instead.";
      if (isRunnerConfig(path, reach.tools)) return refuse(path, `${path} decides how checks run`, instead);
      if (!exists(path)) return undefined;
      if (isTest(path)) return refuse(path, `${path} is an existing test`, `${instead} New tests go in a new file.`);
      const isRun = scripts.has(path) || foldersAbove(path).some((folder) => suites.has(folder));
      return isRun && !isProgram(path) ? refuse(path, `${path} is run by a criterion`, instead) : undefined;
    },
    ofChange(change) {
      const part = applies(change.path) ? changedPart(change) : undefined;
      if (part === undefined) return undefined;
      return refuse(change.path, `In ${change.path}, ${part} decides what checks show`, "Leave that part as it is.");
    },
    isRunUnprotected: (path) => applies(path) && scripts.has(path),
  };
}
