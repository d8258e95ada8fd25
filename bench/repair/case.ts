import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { NamedMission } from "@cape-r/executor";

/** Text by path. */
export type Files = Record<string, string>;

/** A mission, with what the benchmark knows about it and the model does not. */
export interface Case extends NamedMission {
  /** Makes a copy of the repository pass, which shows that the mission can be done. */
  solve(root: string): void;
  /** Fuller tests, which judge a completed mission afterwards. */
  heldOut?: Files;
  /** Where the check is only a part of the package's suite: the tests of all of it that fail in a copy. */
  failuresIn?(root: string): Promise<string[]>;
  /** Where the repository is one function in one file: what a loop that cannot search is told. */
  place?: { path: string; name: string; signature: string };
}

/** A case that is laid out only when it is to be run. */
export interface Entry {
  name: string;
  /** Where a set tells them apart. */
  kind?: "fix" | "feature";
  open(): Promise<Case>;
}

export function writeFiles(root: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}
