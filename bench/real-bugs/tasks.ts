import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseContract } from "@cape-r/contract-ir";
import { temporaryFolder } from "../model/ours.js";
import type { Case, Entry } from "../repair/case.js";
import { failingIn } from "./failures.js";
import { PACKAGES, packageNamed, type Split } from "./packages.js";
import { equip, type Hunk, type Pinned, pathsIn, revert, touchedIn, unpackSources, writeSources } from "./tree.js";

/** A mined bug, with its goal. It holds none of the package's code, which is rebuilt from the two archives. */
export interface Task {
  name: string;
  package: string;
  kind: "fix" | "feature";
  goal: string;
  check: string;
  older: Pinned;
  newer: Pinned;
  revert: Hunk[];
}

/** A split's tasks. The packages take turns, so that the first few are a fair sample. */
export function tasksOf(split: Split, file = "tasks.json"): Task[] {
  const all: Task[] = JSON.parse(readFileSync(join(import.meta.dirname, file), "utf8"));
  return PACKAGES.filter((source) => source.split === split)
    .flatMap((source) => all.filter((task) => task.package === source.package).map((task, turn) => ({ task, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ task }) => task);
}

/** The real bugs of one split, each in a tree of its own. */
export function realBugs(split: Split, file?: string): Entry[] {
  const folder = temporaryFolder();
  return tasksOf(split, file).map((task) => ({
    name: task.name,
    kind: task.kind,
    open: async () => layOut(task, join(folder, task.name)),
  }));
}

function layOut({ name, goal, check, older, newer, revert: hunks, package: packageName }: Task, folder: string): Case {
  const source = packageNamed(packageName);
  // The tree is named for its package, and not for the task.
  const [past, root] = [join(folder, "older"), join(folder, packageName.replace(/^@.*\//, ""))];
  unpackSources(source, older, past);
  unpackSources(source, newer, root);
  const sound = touchedIn(root, hunks);
  writeSources(root, revert(hunks, touchedIn(past, hunks), sound));
  rmSync(past, { recursive: true });
  const suite = pathsIn(root).filter((path) => source.tests.test(path));
  return {
    name,
    root,
    contract: parseContract({ goal, criteria: [{ run: check }], sandbox: { read: equip(source, root) } }),
    solve: (copy) => writeSources(copy, sound),
    failuresIn: (copy) => failingIn(copy, source.runner, suite),
  };
}
