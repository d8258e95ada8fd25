// Time and memory of edit-ir on an edit and on one ten times its size, for each format, beside `git apply`.
//   npx tsx bench/replay-scale.ts [--quick]
// edit-ir's time covers reading, applying and formatting the diff, in memory. git's covers its process and its files.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { applyEdit, type FileVersion, formatDiff, readEdit } from "@cape-r/edit-ir";
import { QUICK } from "./model/measure.js";

const SCALE = QUICK ? 0.1 : 1;
const RUNS = 5;

interface Change {
  path: string;
  old: string;
  new: string;
  line: number;
}

interface Scenario {
  files: Map<string, FileVersion>;
  changes: Change[][];
}

const lineOf = (line: number, value: string): string => `entry(${line}, "${value.repeat(30)}");`;

/** Changes every second line of each file. */
function scenario(fileCount: number, lineCount: number): Scenario {
  const numbers = Array.from({ length: lineCount }, (_, index) => index + 1);
  const paths = Array.from({ length: fileCount }, (_, index) => `file${index}.txt`);
  const bytes = Buffer.from(numbers.map((line) => `${lineOf(line, "old")}\n`).join(""));
  const odd = numbers.filter((line) => line % 2 === 1);
  return {
    files: new Map(paths.map((name) => [name, { bytes, mode: "file" }])),
    changes: paths.map((name) =>
      odd.map((line) => ({ path: name, line, old: lineOf(line, "old"), new: lineOf(line, "new") })),
    ),
  };
}

const hunks = (changes: Change[][], header: (file: string) => string, opening: (line: number) => string): string =>
  changes
    .map((all) => header(all[0]?.path ?? "") + all.map((c) => `${opening(c.line)}\n-${c.old}\n+${c.new}\n`).join(""))
    .join("");
const names = (file: string): string => `--- a/${file}\n+++ b/${file}\n`;
const numbered = (changes: Change[][]): string => hunks(changes, names, (line) => `@@ -${line} +${line} @@`);

const FORMATS: Record<string, (changes: Change[][]) => string> = {
  diff: numbered,
  "diff without numbers": (changes) => hunks(changes, names, () => "@@ ... @@"),
  apply_patch: (changes) =>
    `*** Begin Patch\n${hunks(
      changes,
      (file) => `*** Update File: ${file}\n`,
      () => "@@",
    )}*** End Patch\n`,
  "SEARCH/REPLACE": (changes) =>
    changes
      .flat()
      .map((c) => `${c.path}\n<<<<<<< SEARCH\n${c.old}\n=======\n${c.new}\n>>>>>>> REPLACE\n`)
      .join(""),
  "tool calls": (changes) =>
    JSON.stringify(changes.flat().map((c) => ({ path: c.path, oldText: c.old, newText: c.new }))),
};

async function fastest(work: () => unknown): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

function timeEditIr(files: Map<string, FileVersion>, text: string): Promise<number> {
  return fastest(async () => {
    const read = readEdit(text);
    const applied = read.ok ? await applyEdit(read.edit, files) : read;
    if (!applied.ok) throw new Error(applied.reasons[0]?.message);
    formatDiff(applied.changes);
  });
}

async function timeGit(files: Map<string, FileVersion>, input: string): Promise<number> {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "cape-scale-"));
  try {
    for (const [name, { bytes }] of files) fs.writeFileSync(path.join(cwd, name), bytes);
    return await fastest(() => execFileSync("git", ["apply", "--check", "--unidiff-zero"], { cwd, input }));
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

const SHAPES = {
  "many files": (size: number): Scenario => scenario(1000 * size, 100),
  "one file": (size: number): Scenario => scenario(1, 10_000 * size),
};

type Job = [shape: keyof typeof SHAPES, format: string, size: number];

interface Cost {
  editBytes: number;
  ms: number;
  /** How far the process's peak rose above what it held with the edit and its files in hand. */
  megabytes: number;
}

async function measure([shape, format, size]: Job): Promise<Cost> {
  const { files, changes } = SHAPES[shape](size);
  const text = FORMATS[format]?.(changes) as string;
  const held = process.memoryUsage.rss();
  const ms = await timeEditIr(files, text);
  return { editBytes: text.length, ms, megabytes: (process.resourceUsage().maxRSS * 1024 - held) / 1e6 };
}

/** Each job gets a process of its own, so that the peak is that job's. */
function costOf(...job: Job): Cost {
  const args = [...process.execArgv, process.argv[1] as string, "--job", JSON.stringify(job)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

async function compare(): Promise<void> {
  const round = (value: number): number => Number(value.toFixed(1));
  for (const shape of Object.keys(SHAPES) as Job[0][]) {
    const { files, changes } = SHAPES[shape](SCALE);
    const gitMs = await timeGit(files, numbered(changes));
    const rows: Record<string, object> = {};
    for (const format of Object.keys(FORMATS)) {
      const [small, large] = [costOf(shape, format, SCALE / 10), costOf(shape, format, SCALE)];
      rows[format] = {
        "edit MB": round(large.editBytes / 1e6),
        ms: Math.round(large.ms),
        "x a tenth's time": round(large.ms / small.ms),
        "x git apply": round(large.ms / gitMs),
        "memory MB": Math.round(large.megabytes),
        "x a tenth's memory": round(large.megabytes / small.megabytes),
      };
    }
    console.log(`${shape}: ${changes.flat().length} changes in ${files.size}`);
    console.table(rows);
  }
}

if (process.argv[2] === "--job") console.log(JSON.stringify(await measure(JSON.parse(process.argv[3] as string))));
else await compare();
