import { type Contract, isExtendable, isHidden, isUnprotected } from "@cape-r/contract-ir";
import { decodeText } from "@cape-r/syntax";
import { type FileChange, foldersAbove, readVersion, resolvePath } from "@cape-r/workspace";
import { statIn } from "../tree.js";
import type { Reason } from "../verdict.js";
import { reachOf } from "./commands.js";
import { withoutDependencies } from "./dependencies.js";
import { isRunnerConfig, isTest } from "./files.js";
import { isCode, moduleOf } from "./mentions.js";
import { holdsRetired, overreachIn } from "./old-tests.js";
import { changedPart, textOf } from "./parts.js";
import { declaresTests, isNamedForTests } from "./signs.js";
import { Sources } from "./sources.js";
import { TestsSide } from "./tests-side.js";

/** A criterion that runs one of these is trying the program out, and the program is what the edit is there to change. */
const THE_PROGRAM = /^(?:src|lib|app)\/|(?:^|\/)(?:main|app|index|cli|server|__main__)\.\w+$/;
const A_CHECKER = /test|check|verif|spec|judge|grade/i;
/** Such a folder holds tests in some projects, and in others a description that the program reads. */
const SPECIFICATION = /^specs?\/(?!.*(?:test|spec|fixture|expected))/;
const MAX_SCRIPT_BYTES = 1 << 20;

/** Keeps an edit from changing what it is judged by. */
export interface Protection {
  /** Why a path may not be written at all. */
  ofPath(path: string): Reason | undefined;
  /** Why this change may not be made to a file of which only a part is protected. */
  ofChange(change: FileChange): Reason | undefined;
  /** Whether a criterion runs this file, although it is left open to edits. */
  isRunUnprotected(path: string): boolean;
  /** Whether a change adds to the tests' side with no leave to change the old tests: by a new file, or in an old one. */
  addsTests(change: FileChange): boolean;
  /** The scripts that the criteria run, less the program itself. */
  readonly scripts: readonly string[];
  /** A file's text before the edit. It is empty for one that is hidden, binary or huge. */
  read(path: string): string;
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
  const textAt = (file: string | undefined): string | undefined => {
    if (file === undefined || isHidden(contract, file)) return undefined;
    const stats = statIn(root, file);
    const version = laid.has(file)
      ? laid.get(file)
      : stats?.isFile() && stats.size <= MAX_SCRIPT_BYTES && readVersion(root, file);
    return version ? decodeText(version.bytes)?.text.replaceAll("\r\n", "\n") : undefined;
  };
  const reach = reachOf([...commands, ...(contract.setup ? [contract.setup.run] : [])], (path) =>
    textAt(resolve(path)[0]),
  );
  const named = [...reach.scripts].flatMap((path) => [path, `${path}.js`]);
  const scripts = new Set(named.flatMap((path) => [...resolve(path), ...resolve(path, false)]));
  const suites = new Set([...reach.suites].flatMap((path) => resolve(path)));
  const isProgram = (path: string): boolean =>
    (THE_PROGRAM.test(path) || reach.observed.has(path)) && !A_CHECKER.test(path);
  const judges = [...scripts].filter((path) => !isProgram(path) && exists(path));
  const read = (path: string): string => textAt(path) ?? "";
  const laidPaths = new Map([...laid].map(([path, after]) => [path, after !== null]));
  const side = new TestsSide(new Sources(root, read, laidPaths, new Set(judges)));
  const retire = contract.tests?.retire ?? [];
  /** What an existing file is to the tests, if it is on their side. */
  const roleOf = (path: string): string | undefined => {
    const isProgramData = SPECIFICATION.test(path) && !isCode(path) && side.isUsedByProgram(path, true);
    if (isTest(path)) return isProgramData ? undefined : "is an existing test";
    const isRun = scripts.has(path) || foldersAbove(path).some((folder) => suites.has(folder));
    if (isRun && !isProgram(path)) return "is run by a criterion";
    if (reach.preloaded.has(moduleOf(path)) && !side.isUsedByProgram(path, true))
      return "is set-up that a criterion loads";
    return reach.expected.has(path) ? "is what a criterion compares its output with" : side.roleOf(path);
  };
  const isPartlyOpen = (path: string): boolean =>
    contract.tests !== undefined &&
    isCode(path) &&
    (isExtendable(contract, path) || holdsRetired(path, read(path), retire)) &&
    roleOf(path) !== undefined;
  /** With a setup to fetch them, dependencies may be changed in a file that is otherwise all config. */
  const takesDependencies = (path: string): boolean =>
    contract.setup !== undefined && withoutDependencies(path) !== undefined && !isRunnerConfig(path, new Set());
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
      if (isRunnerConfig(path, reach.tools) && !(takesDependencies(path) && exists(path)))
        return refuse(path, `${path} decides how checks run`, instead);
      const role = exists(path) && !isPartlyOpen(path) ? roleOf(path) : undefined;
      return role === undefined
        ? undefined
        : refuse(path, `${path} ${role}`, isTest(path) ? `${instead} New tests go in a new file.` : instead);
    },
    ofChange(change) {
      const { path, before, after } = change;
      if (!applies(path)) return undefined;
      if (before && isPartlyOpen(path)) {
        const texts = [textOf(before), after ? textOf(after) : undefined] as const;
        const overreach =
          after?.mode === "link"
            ? "makes it a link"
            : overreachIn(path, texts, { mayExtend: isExtendable(contract, path), retire });
        const allowed = isExtendable(contract, path)
          ? "Add new tests beside the old ones."
          : "Remove only the retired tests.";
        return overreach
          ? refuse(path, `The edit ${overreach} in ${path}, which is an existing test`, allowed)
          : undefined;
      }
      const rest = isRunnerConfig(path, reach.tools) && withoutDependencies(path);
      if (rest && (after?.mode !== "file" || rest(textOf(before)) !== rest(textOf(after))))
        return refuse(path, `All of ${path} but its plain dependencies decides how checks run`, "Change only those.");
      const part = changedPart(change, retire);
      return part
        ? refuse(path, `In ${path}, ${part} decides what checks show`, "Leave that part as it is.")
        : undefined;
    },
    addsTests({ path, after }) {
      if (!after || !applies(path)) return false;
      if (exists(path)) return isExtendable(contract, path) && isPartlyOpen(path);
      if (isTest(path)) return true;
      return isCode(path) ? declaresTests(textOf(after)) : isNamedForTests(path) && !side.isUsedByProgram(path, true);
    },
    scripts: judges,
    read: (path) => textAt(resolve(path)[0]) ?? "",
    isRunUnprotected: (path) => applies(path) && scripts.has(path),
  };
}
