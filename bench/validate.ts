// What a validation costs beyond its check, beside `cp -r` of the same tree, and how that grows.
// Usage: npx tsx bench/validate.ts [--quick]. At full size it exits 1 if a target is missed.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { median, millisecondsOf, QUICK } from "./model/measure.js";

const TRACKED = QUICK ? 500 : 10_000;
const EDITED = QUICK ? 50 : 1000;
const ROUNDS = QUICK ? 2 : 5;

interface Job {
  root: string;
  contract: object;
  files: number;
}

interface Cost {
  coldMs: number;
  warmMs: number;
  megabytes: number;
}

const fileAt = (folder: string, n: number): string => `${folder}/d${Math.floor(n / 20)}/f${n}.txt`;

/** Runs in a process of its own, so that peak memory is this job's. Each round is a different edit. */
async function measure({ root, contract, files }: Job): Promise<Cost> {
  const { validate } = await import("@cape-r/validator");
  const times: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const ops = Array.from({ length: files }, (_, n) => ({
      op: "replace",
      path: fileAt("src", n),
      old: "start",
      new: `round ${round}`,
    }));
    times.push(
      await millisecondsOf(async () => {
        const verdict = await validate({ root, contract, edit: { ops }, onEvent: () => {} });
        if (!verdict.ok) throw new Error(JSON.stringify(verdict.reasons));
      }),
    );
  }
  return {
    coldMs: times[0] as number,
    warmMs: median(times.slice(1)),
    megabytes: process.resourceUsage().maxRSS / 1024,
  };
}

function makeTree(root: string, tracked: number): string {
  for (const [folder, count] of [
    ["src", tracked],
    ["node_modules", tracked * 4],
  ] as const) {
    for (let n = 0; n < count; n++) {
      const file = path.join(root, fileAt(folder, n));
      if (n % 20 === 0) fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, `start\n${`line of file ${n}\n`.repeat(50)}`);
    }
  }
  fs.writeFileSync(path.join(root, ".gitignore"), "node_modules\n.env\n");
  fs.writeFileSync(path.join(root, ".env"), "TOKEN=not-a-real-one\n");
  // Packed, as after a clone: loose objects would double what `cp -r` has to copy for the tracked files.
  const settings = ["user.name=bench", "user.email=bench@example.com", "gc.auto=0", "maintenance.auto=false"].flatMap(
    (one) => ["-c", one],
  );
  for (const line of ["init -q", "add -A", "commit -qm start", "repack -adq"])
    execFileSync("git", [...settings, ...line.split(" ")], { cwd: root });
  return root;
}

async function compare(base: string): Promise<boolean> {
  const costOf = (isolation: string, job: Job): Cost => {
    const env = { ...process.env, CAPE_ISOLATION: isolation, TMPDIR: base };
    const args = [...process.execArgv, ...process.argv.slice(1), "--job", JSON.stringify(job)];
    return JSON.parse(execFileSync(process.execPath, args, { env, encoding: "utf8" }));
  };
  const [small, large] = [makeTree(`${base}/small`, TRACKED / 10), makeTree(`${base}/large`, TRACKED)];
  const copies: number[] = [];
  for (let round = 0; round < 3; round++)
    copies.push(await millisecondsOf(() => execFileSync("cp", ["-r", large, `${base}/cp${round}`])));
  const cpMs = median(copies);
  console.log(
    `${TRACKED} tracked and ${TRACKED * 4} ignored files; cp -r takes ${cpMs.toFixed(0)} ms. The check is \`true\`, and is not subtracted.\n`,
  );

  let met = true;
  const row = (name: string, figures: string, ratio: number, limit: number): void => {
    met &&= ratio <= limit;
    console.log(
      `${name.padEnd(36)}${figures.padEnd(34)}${ratio.toFixed(2).padStart(6)} (at most ${limit})${ratio <= limit || QUICK ? "" : " MISSED"}`,
    );
  };
  const growth = (name: string, from: Cost, to: Cost): void => {
    row(`${name}, time`, `${from.warmMs.toFixed(0)} ms to ${to.warmMs.toFixed(0)} ms`, to.warmMs / from.warmMs, 12);
    row(
      `${name}, memory`,
      `${from.megabytes.toFixed(0)} MB to ${to.megabytes.toFixed(0)} MB`,
      to.megabytes / from.megabytes,
      12,
    );
  };
  const checked = { goal: "Measure.", criteria: [{ run: "true" }] };
  for (const [isolation, limit] of [
    ["sandbox", 0.2],
    ["copy", 0.5],
  ] as const) {
    const cost = costOf(isolation, { root: large, contract: checked, files: 1 });
    const hiding = costOf(isolation, { root: large, contract: { ...checked, scope: { hide: [".env*"] } }, files: 1 });
    row(
      `${isolation} / cp -r`,
      `${cost.warmMs.toFixed(0)} ms warm, ${cost.coldMs.toFixed(0)} ms cold`,
      cost.warmMs / cpMs,
      limit,
    );
    row(`${isolation} with scope.hide / cp -r`, `${hiding.warmMs.toFixed(0)} ms warm`, hiding.warmMs / cpMs, limit);
    growth(`${isolation}, 10x the files`, costOf(isolation, { root: small, contract: checked, files: 1 }), cost);
  }
  const plain = (root: string, files: number): Cost => costOf("copy", { root, contract: { goal: "Measure." }, files });
  growth("no checks, 10x the files", plain(small, 1), plain(large, 1));
  growth("no checks, 10x the edit", plain(large, EDITED / 10), plain(large, EDITED));
  return met;
}

const job = process.argv.indexOf("--job");
if (job > 0) console.log(JSON.stringify(await measure(JSON.parse(process.argv[job + 1] as string))));
else {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cape-bench-")));
  try {
    process.exitCode = (await compare(base)) || QUICK ? 0 : 1;
  } finally {
    fs.rmSync(base, { recursive: true, force: true });
  }
}
