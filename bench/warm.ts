// A second validation in a fresh clone, beside the bare command on a warm tree, for the tools that build.
// Usage, after a build: npx tsx bench/warm.ts [--quick] [NAME...]. At full size it exits 1 if a target is missed.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { BIN, interleave, median, millisecondsOf, printHeading, printRow, QUICK } from "./model/measure.js";
import { EDITED, PROJECTS, type Project } from "./warm/projects.js";

const ROUNDS = QUICK ? 1 : 5;
const TARGET = { times: 1.3, plusMs: 500 };

async function compare(base: string, { name, command, edited, files, install }: Project): Promise<boolean> {
  const [warm, fresh] = [path.join(base, name, "warm"), path.join(base, name, "fresh")];
  const shell = (line: string, cwd = warm): unknown => execFileSync("sh", ["-c", line], { cwd, stdio: "pipe" });
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(warm, file)), { recursive: true });
    fs.writeFileSync(path.join(warm, file), text);
  }
  install?.(warm);
  shell(command);
  shell("git init -q && git add -A && git -c user.name=bench -c user.email=bench@example.com commit -qm start");
  shell("git clone -q . ../fresh");
  install?.(fresh);

  // No two edits are alike, so no tool has seen one before.
  const unique = (): string => String(10_000 + Math.floor(Math.random() * 1e9));
  const validated = (): Promise<number> => {
    const contract = { goal: "Measure.", criteria: [{ run: command, timeoutSeconds: 600 }] };
    const edit = { ops: [{ op: "replace", path: edited, old: EDITED, new: unique() }] };
    const flags = Object.entries({ contract, edit }).flatMap(([flag, value]) => {
      fs.writeFileSync(path.join(base, `${flag}.json`), JSON.stringify(value));
      return [`--${flag}`, `${flag}.json`];
    });
    // The whole command is timed, so nothing is warm but what is on disk. A refusal throws.
    const options = { cwd: base, env: { ...process.env, TMPDIR: base }, stdio: "pipe" } as const;
    return millisecondsOf(() => execFileSync(process.execPath, [BIN, "validate", "--repo", fresh, ...flags], options));
  };
  const bare = (): Promise<number> => {
    fs.writeFileSync(path.join(warm, edited), files[edited]?.replace(EDITED, unique()) ?? "");
    return millisecondsOf(() => shell(command));
  };
  const first = await validated();
  const times = await interleave(ROUNDS, { validated, bare });
  const [ours, theirs] = [median(times.validated), median(times.bare)];
  const most = theirs * TARGET.times + TARGET.plusMs;
  printRow(
    name,
    first,
    ours,
    theirs,
    `${(ours / theirs).toFixed(2)}x`,
    `${most.toFixed(0)}${ours <= most || QUICK ? "" : " MISSED"}`,
  );
  return ours <= most;
}

const named = process.argv.slice(2).filter((word) => !word.startsWith("-"));
const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cape-bench-")));
try {
  printHeading("project", "first validation, ms", "later ones, ms", "bare command, ms", "ratio", "at most, ms");
  for (const project of PROJECTS.filter(({ name }) => named.length === 0 || named.includes(name))) {
    const isMissing = spawnSync("sh", ["-c", `command -v ${project.needs}`]).status !== 0;
    if (isMissing) printRow(project.name, `not run: ${project.needs} is not installed`);
    if ((isMissing || !(await compare(base, project))) && !QUICK) process.exitCode = 1;
  }
} finally {
  fs.rmSync(base, { recursive: true, force: true });
}
