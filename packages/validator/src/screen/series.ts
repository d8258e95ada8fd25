import type { TestCounts } from "@cape-r/contract-ir";
import type { CandidateJob, FileChange } from "@cape-r/workspace";
import { quoted } from "../focus/narrow.js";
import type { Prover, Subject } from "../proof/prover.js";
import type { Failing } from "../reports/advances.js";
import { placesIn } from "../reports/causes.js";
import { readRun } from "../reports/index.js";
import { leadingProblems } from "../reports/summary.js";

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

export interface DraftRun extends Failing {
  succeeded: boolean;
  tests?: TestCounts;
}

/** In the candidate. Linters would look into it, so only what a warm runner needs stays there. */
export const FOLDER = ".cape-r-screen";
/**
 * The ends of the drafts' outputs share this, and it is generous since some runners print their failures after their
 * totals. As JSON it may be six times as long, and the sandbox keeps 4 MiB.
 */
const KEPT_BYTES = 600_000;

/** Each run has a process group of its own, which a watcher ends if the driver dies and descriptor 4 closes. */
const WATCHED = `( (read -r _ <&4; kill -KILL 0) >/dev/null 2>&1 3>&- & ); exec /bin/sh -c "$1" 4<&-`;

/** Runs inside the candidate. It lays each draft over it, runs the command, and puts back what was there. */
export const DRIVER = `
const { spawn } = require("child_process"), { once } = require("events"), fs = require("fs"), { dirname } = require("path");
const command = process.argv[2], { drafts, timeoutMs, seconds } = require("./series.json");
const log = fs.openSync(__dirname + "/output", "a+");
for (const name of ["driver.cjs", "series.json", "output"]) fs.rmSync(__dirname + "/" + name);
if (fs.readdirSync(__dirname).length === 0) fs.rmdirSync(__dirname);
let runner, clock = Date.now() / 1000;
function lay(path, text) {
  if (text === undefined) return fs.rmSync(path, { force: true });
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
  // Caches that go by size and whole seconds must tell any two drafts apart.
  clock += 2;
  fs.utimesSync(path, clock, clock);
}
function start() {
  const stdio = ["ignore", log, log, "pipe", "pipe"];
  const child = spawn("/bin/sh", ["-c", ${JSON.stringify(WATCHED)}, "sh", command], { detached: true, stdio });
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
    fs.ftruncateSync(log);
    if (runner) runner.stdio[3].write("\\n");
    else runner = start();
    const timer = setTimeout(stop, timeoutMs);
    const [status] = await once(runner, "status");
    clearTimeout(timer);
    for (const [path, bytes] of old) lay(path, bytes);
    const { size } = fs.fstatSync(log), tail = Buffer.alloc(Math.min(Math.floor(${KEPT_BYTES} / drafts.length), size));
    fs.readSync(log, tail, 0, tail.length, size - tail.length);
    console.log(JSON.stringify({ status, output: String(tail) }));
  }
  stop();
})();
`;

/** Runs a series in one candidate. There is a result for each of the leading drafts that there was time for. */
export async function runSeries(
  prover: Prover,
  subject: Subject,
  { command, files, ...series }: Series,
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
    // Only on the command line is a mention of the user's tree turned into one of an unconfined copy.
    `${quoted(process.execPath)} ${FOLDER}/driver.cjs ${quoted(command)}`,
    series.seconds + (2 * series.timeoutMs) / 1000,
    { ...subject, changes: [...subject.changes, ...own] },
    signal,
    { build },
  );
  const results = output.split("\n").filter((line) => line.startsWith('{"status":') && line.endsWith('"}'));
  return results.map((line) => {
    const { status, output: printed } = JSON.parse(line) as { status: number; output: string };
    const reading = readRun(printed, { root: prover.root });
    const { tests, failures } = reading.report ?? {};
    const places = failures?.length ? [] : placesIn(leadingProblems(reading).problems);
    return { succeeded: status === 0, tests: typeof tests === "object" ? tests : undefined, failures, places };
  });
}
