// Writes a repository's real commits as a model's replies, in every format, damages them, and counts the wrong writes.
//   npx tsx bench/damage.ts [REPOSITORY] [--trials N] [--seed N] [--quick] [--show FOLDER]
// It only reads the repository. It exits 1 on a wrong write. --show keeps those replies, and sound ones that were refused.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { formatDiff } from "@cape-r/edit-ir";
import fc from "fast-check";
import { type Change, fileOf, isSayable } from "../packages/edit-ir/test/damage/change.js";
import { type Outcome, run, trials } from "../packages/edit-ir/test/damage/trial.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    trials: { type: "string" },
    seed: { type: "string", default: "1" },
    quick: { type: "boolean" },
    show: { type: "string" },
  },
});
const numRuns = Number(values.trials ?? (values.quick ? 1000 : 100_000));
// A model's reply is seldom longer than two such files.
const [MOST_BYTES, FILES_IN_A_REPLY] = [12_000, 2];

const git = (args: string[], input = ""): Buffer =>
  execFileSync("git", ["-C", positionals[0] ?? ".", ...args], { input, maxBuffer: Infinity });

/** The text of each blob that is small enough. */
function textsOf(ids: string[]): Map<string, string> {
  const sizes = git(["cat-file", "--batch-check=%(objectsize)"], ids.join("\n")).toString().split("\n").map(Number);
  const small = [...ids.entries()].filter(([at]) => (sizes[at] as number) <= MOST_BYTES);
  const bytes = git(["cat-file", "--batch="], small.map(([, id]) => id).join("\n"));
  let end = -1;
  return new Map(
    small.map(([at, id]) => {
      const start = end + 2;
      end = start + (sizes[at] as number);
      return [id, bytes.toString("utf8", start, end)];
    }),
  );
}

/** The files that each commit adds or changes, a few at a time. */
function commitsOfHistory(): Change[][] {
  const log = git([
    "log",
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "--format=%n",
    `--max-count=${values.quick ? 20 : -1}`,
  ]);
  const history = log
    .toString()
    .split("\n\n")
    .map((commit) => [...commit.matchAll(/^:\d+ 100644 (\w+) (\w+) ([AM])\t([\w./-]+)$/gm)]);
  const texts = textsOf([...new Set(history.flat().flatMap(([, from = "", to = ""]) => [from, to]))]);
  return history.flatMap((files) => {
    const changes = files
      .filter(([, from = "", to = "", status]) => texts.has(to) && (status === "A" || texts.has(from)))
      .map(([, from = "", to = "", , path = ""]) => ({ path, before: texts.get(from), after: texts.get(to) as string }))
      .filter(isSayable);
    return changes.flatMap((_, at) => (at % FILES_IN_A_REPLY === 0 ? [changes.slice(at, at + FILES_IN_A_REPLY)] : []));
  });
}

const commits = commitsOfHistory();
if (commits.length === 0) throw new Error("No commit changes a small text file. Name a repository with a history.");
const tallies: Record<string, Record<Outcome, number>> = {};
if (values.show) mkdirSync(values.show, { recursive: true });

for (const [index, trial] of fc.sample(trials, { seed: Number(values.seed), numRuns }).entries()) {
  const { outcome, sound, reply, detail } = await run(commits, trial);
  for (const key of [trial.damage, "all"]) {
    tallies[key] ??= { intended: 0, refused: 0, undetectable: 0, wrong: 0 };
    tallies[key][outcome]++;
  }
  const isShown = outcome === "wrong" || (values.show && outcome === "refused" && trial.damage === "none");
  if (isShown) console.log(`${index} ${outcome}: ${trial.format}, ${trial.damage}: ${detail.slice(0, 200)}`);
  if (!isShown || !values.show) continue;
  writeFileSync(join(values.show, `${index}.txt`), reply);
  const damage = formatDiff([{ path: "reply", before: fileOf(sound), after: fileOf(reply) }]);
  writeFileSync(join(values.show, `${index}.diff`), damage);
}

console.log(`${numRuns} replies, made from ${commits.flat().length} real changes to files`);
const { all, ...byDamage } = tallies;
console.table({ ...byDamage, all });
process.exitCode = all?.wrong ? 1 : 0;
