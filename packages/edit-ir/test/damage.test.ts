import { existsSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { applyEdit, editPaths, readEdit } from "../src/index.js";
import { fileOf, isSayable } from "./damage/change.js";
import { FORMATS } from "./damage/formats.js";
import { run, trials } from "./damage/trial.js";

const MISSIONS = new URL("../../../bench/missions/", import.meta.url);

/** The true fix of one of the bundled missions. */
async function fixOf(patch) {
  const { edit } = readEdit(readFileSync(new URL(patch, MISSIONS)));
  const places = editPaths(edit).map((path) => [path, new URL(patch.replace(".patch", `/${path}`), MISSIONS)]);
  const files = places.flatMap(([path, url]) => (existsSync(url) ? [[path, fileOf(readFileSync(url, "utf8"))]] : []));
  const textOf = (version) => (version ? Buffer.from(version.bytes).toString() : undefined);
  const { changes } = await applyEdit(edit, new Map(files));
  return changes.map(({ path, before, after }) => ({ path, before: textOf(before), after: textOf(after) }));
}

const patches = readdirSync(MISSIONS).filter((name) => name.endsWith(".patch"));
const fixes = (await Promise.all(patches.sort().map(fixOf))).filter((changes) => changes.every(isSayable));
// Each again with a new file, since a reply in several parts can lose one.
const commits = fixes.flatMap((fix) => [fix, [...fix, { ...fix[0], path: `new/${fix[0].path}`, before: undefined }]]);

it.each(Object.keys(FORMATS))("a sound reply in %s gives the intended bytes", async (format) => {
  expect(commits.length).toBeGreaterThan(10);
  for (const commit of commits) {
    for (const dressed of [false, true]) {
      const { outcome, reply, detail } = await run([commit], { format, damage: "none", dressed, shares: [0, 0, 0] });
      expect(outcome, `${detail}\n${reply}`).toBe("intended");
    }
  }
});

it("a damaged reply gives the intended bytes or a refusal, unless it has become a flawless other one", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(trials, async (trial) => {
    const { outcome, reply, detail } = await run(commits, trial);
    seen.add(outcome);
    expect(outcome, `${detail}\n${reply}`).not.toBe("wrong");
  });
  await fc.assert(property, { seed: 18, numRuns: 4000, endOnFailure: true });
  expect([...seen].sort()).toEqual(["intended", "refused", "undetectable"]);
});
