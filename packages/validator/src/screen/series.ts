import type { TestCounts } from "@cape-r/contract-ir";
import type { CandidateJob, FileChange } from "@cape-r/workspace";
import { quoted } from "../focus/narrow.js";
import type { Prover, Subject } from "../proof/prover.js";
import { readRun } from "../reports/index.js";

/** The whole new text of some files, by path. */
export type Draft = Readonly<Record<string, string>>;

/** One command, to be run on each of some drafts in turn. */
export interface Series {
  command: string;
  /** What the command needs in `FOLDER`. */
  files?: Record<string, string>;
  drafts: readonly Draft[];
  /** For one run. */
  timeoutMs: number;
  /** After this long, no further run begins. */
  seconds: number;
}

export interface DraftRun {
  succeeded: boolean;
  tests?: TestCounts;
}

/** In the candidate. Runners and compilers pass over a folder whose name starts with a dot. */
export const FOLDER = ".cape-r-screen";
/** Totals come last, and the sandbox keeps only so much of what a series prints. */
const KEPT_CHARACTERS = 3000;

/** Runs inside the candidate. It lays each draft over it, runs the command, and puts back what was there. */
const DRIVER = `
const { spawn } = require("child_process"), { once } = require("events"), fs = require("fs"), { dirname } = require("path");
const { command, drafts, timeoutMs, seconds } = require("./series.json");
const log = __dirname + "/output";
let runner, clock = Date.now() / 1000;
function lay(path, text) {
  if (text === undefined) return fs.rmSync(path);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
  // Caches that go by size and whole seconds must tell any two drafts apart.
  clock += 2;
  fs.utimesSync(path, clock, clock);
}
function start() {
  const output = fs.openSync(log, "a");
  const child = spawn("/bin/sh", ["-c", command], { detached: true, stdio: ["ignore", output, output, "pipe"] });
  fs.closeSync(output);
  child.stdio[3].on("error", () => {}).on("data", (line) => child.emit("status", Number(line)));
  return child.on("exit", (code) => {
    stop();
    runner = undefined;
    child.emit("status", code ?? 1);
  });
}
function stop() {
  try { process.kill(-runner.pid, "SIGKILL"); } catch {}
}
(async () => {
  for (const draft of drafts) {
    if (process.uptime() > seconds) break;
    const old = Object.keys(draft).map((path) => [path, fs.existsSync(path) ? fs.readFileSync(path) : undefined]);
    for (const path in draft) lay(path, draft[path]);
    fs.writeFileSync(log, "");
    if (runner) runner.stdio[3].write("\\n");
    else runner = start();
    const timer = setTimeout(stop, timeoutMs);
    const [status] = await once(runner, "status");
    clearTimeout(timer);
    for (const [path, bytes] of old) lay(path, bytes);
    const tail = Buffer.alloc(Math.min(${KEPT_CHARACTERS}, fs.statSync(log).size)), file = fs.openSync(log);
    fs.readSync(file, tail, 0, tail.length, fs.statSync(log).size - tail.length);
    fs.closeSync(file);
    console.log(JSON.stringify({ status, output: String(tail) }));
  }
  stop();
})();
`;

/** Runs a series in one candidate. There is a result for each of the leading drafts that there was time for. */
export async function runSeries(
  prover: Prover,
  subject: Subject,
  { files, ...series }: Series,
  signal: AbortSignal | undefined,
  build?: CandidateJob["build"],
): Promise<DraftRun[]> {
  const own = Object.entries({ ...files, "driver.cjs": DRIVER, "series.json": JSON.stringify(series) }).map(
    ([name, text]): FileChange => ({
      path: `${FOLDER}/${name}`,
      before: null,
      after: { mode: "file", bytes: Buffer.from(text) },
    }),
  );
  const { output } = await prover.execute(
    `${quoted(process.execPath)} ${FOLDER}/driver.cjs`,
    series.seconds + (2 * series.timeoutMs) / 1000,
    { ...subject, changes: [...subject.changes, ...own] },
    signal,
    { build },
  );
  return (output.match(/^\{"status":.*\}$/gm) ?? []).map((line) => {
    const { status, output: printed } = JSON.parse(line) as { status: number; output: string };
    const tests = readRun(printed).report?.tests;
    return { succeeded: status === 0, tests: typeof tests === "object" ? tests : undefined };
  });
}
