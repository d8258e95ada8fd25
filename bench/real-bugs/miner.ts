// The rule that chooses real bugs. docs/mission-benchmarks.md states it in words.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Files } from "../repair/case.js";
import { behaviourOf } from "./behaviour.js";
import { changesBetween } from "./changes.js";
import { failuresOf, nameOf, passingIn, whole } from "./failures.js";
import type { Package } from "./packages.js";
import { type Failure, filesOf } from "./runners.js";
import {
  equip,
  type Hunk,
  type Pinned,
  pathsIn,
  revert,
  sourceIn,
  touchedIn,
  unpackSources,
  writeSources,
} from "./tree.js";

const MAX_CHANGED_LINES = 30;
/** Older test files that are run besides those that fail: enough to notice a tree that is broken outright. */
const NEIGHBOURS = 3;

/** A change whose absence makes tests fail. */
export interface Bug {
  package: string;
  older: Pinned;
  newer: Pinned;
  revert: Hunk[];
  size: number;
  check: string;
  /** The tests that fail, from which a goal is written. */
  failures: string[];
}

const filesIn = (root: string, pattern: RegExp): Files =>
  Object.fromEntries(pathsIn(root).flatMap((path) => (pattern.test(path) ? [[path, sourceIn(root, path)]] : [])));

/** Lends a tree with some files replaced. */
async function withFiles<T>(root: string, files: Files, work: () => Promise<T>): Promise<T> {
  const changed = Object.entries(files).filter(([path, text]) => text !== sourceIn(root, path));
  const before = Object.fromEntries(changed.map(([path]) => [path, sourceIn(root, path)]));
  writeSources(root, Object.fromEntries(changed));
  try {
    return await work();
  } finally {
    writeSources(root, before);
  }
}

/** The bugs of an older release that the next one mends, in the order of paths and lines. */
export async function* bugsBetween(source: Package, older: Pinned, newer: Pinned): AsyncGenerator<Bug> {
  const folder = mkdtempSync(join(tmpdir(), "cape-mine-"));
  try {
    const [past, root] = [join(folder, "older"), join(folder, "newer")];
    unpackSources(source, older, past);
    unpackSources(source, newer, root);
    for await (const found of bugsIn(source, past, root)) yield { package: source.package, older, newer, ...found };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The same for two unpacked releases. */
export async function* bugsIn(
  source: Package,
  past: string,
  root: string,
): AsyncGenerator<Omit<Bug, "package" | "older" | "newer">> {
  const { runner } = source;
  const [olderTests, newerTests] = [filesIn(past, source.tests), filesIn(root, source.tests)];
  const [olderSources, newerSources] = [filesIn(past, source.sources), filesIn(root, source.sources)];
  const changedTests = Object.keys(newerTests).filter((path) => newerTests[path] !== olderTests[path]);
  if (changedTests.length === 0) return;
  equip(source, root);

  /** The tests that fail on the older sources, in the changed files that pass on the newer. */
  async function testsMended(): Promise<Failure[]> {
    const gone = Object.fromEntries(Object.keys(newerSources).map((path) => [path, ""]));
    const { failures } = await withFiles(root, { ...gone, ...olderSources }, () =>
      failuresOf(root, runner, whole(changedTests)),
    );
    const passing = await passingIn(root, runner, filesOf(failures));
    return failures.filter(({ file }) => passing.includes(file));
  }

  /** Half of a refactoring fails tests too, but no user ever met it. The older release's own tests tell it apart. */
  function passesOlderTests(reverted: Files, failing: string[]): Promise<boolean> {
    const all = Object.keys(olderTests);
    const [first = ""] = failing;
    const fromFirst = [...all.filter((path) => path >= first), ...all.filter((path) => path < first)];
    const neighbours = fromFirst.slice(0, NEIGHBOURS);
    const witnesses = all.filter((path) => failing.includes(path) || neighbours.includes(path));
    return withFiles(root, olderTests, async () => {
      const { failures } = await withFiles(root, reverted, () => failuresOf(root, runner, whole(witnesses)));
      // A test that fails on the newer release too says nothing about this change.
      const outdated = (await failuresOf(root, runner, failures)).failures.map(nameOf);
      return failures.every((failure) => outdated.includes(nameOf(failure)));
    });
  }

  let mended: Failure[] | undefined;
  const taken = new Set<string>();
  const sound = new Map<string, string | undefined>();

  for (const { hunks, size } of await changesBetween(olderSources, newerSources)) {
    if (size > MAX_CHANGED_LINES) continue;
    const reverted = revert(hunks, olderSources, touchedIn(root, hunks));
    const behaviours = Object.entries(reverted).map(([path, text]) => {
      if (!sound.has(path)) sound.set(path, behaviourOf(path, newerSources[path] ?? ""));
      return [behaviourOf(path, text), sound.get(path)];
    });
    if (behaviours.some(([now]) => now === undefined) || behaviours.every(([now, was]) => now === was)) continue;

    mended ??= await testsMended();
    if (mended.length === 0) return;
    const { failures, hung } = await withFiles(root, reverted, () => failuresOf(root, runner, mended ?? []));
    const names = [...new Set(failures.map(nameOf))];
    if (hung || names.length === 0 || names.some((name) => taken.has(name))) continue;
    const files = filesOf(failures);
    if (!(await passesOlderTests(reverted, files))) continue;
    for (const name of names) taken.add(name);
    yield { revert: hunks, size, check: runner.command(files), failures: names };
  }
}
