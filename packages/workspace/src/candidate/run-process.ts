import { execFileSync, type StdioOptions, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { BoundedOutput } from "./bounded-output.js";
import { type Bounds, watch } from "./bounds.js";
import { stopIfAborted } from "./error.js";
import { kill, killStrays, startTimeOf } from "./strays.js";

const KEPT_BYTES = 2 << 20;
const KEPT_SIDE_BYTES = 16 << 20;
const DRAIN_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs `$1`. Descriptor 3 is a line to the parent: it is told that the check has begun, and if it dies the watcher
 * ends the process group. Standard input lists the hidden paths, which git must not take for deleted, or
 * `git diff` would print them. If memory runs out between two looks at the check, the kernel is to choose it first.
 */
const SUPERVISOR = `
{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null
( (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & )
if [ -n "$2" ]; then
  (xargs -0 git --literal-pathspecs ls-files -z -- | git update-index -z --skip-worktree --stdin) >/dev/null 2>&1
fi
echo >&3
exec /bin/sh -c "$1" </dev/null 3>&-`;

/** What starts a process in a candidate. */
export interface Launch {
  /** The program that confines the check, with its arguments; empty for none. */
  wrapper: string[];
  cwd: string;
  env: Record<string, string>;
  /** Folders of the sandbox whose files are held in memory. */
  inMemory?: readonly string[];
}

export interface ProcessJob extends Launch {
  command: string;
  bounds?: Bounds;
  hidden: readonly string[];
  scratch: string;
  timeoutMs: number;
  signal: AbortSignal | undefined;
  hasSideOutput?: boolean;
}

export interface ProcessResult {
  /** False if the wrapper failed before the command began. */
  started: boolean;
  /** 128 plus the signal's number if one ended it; absent after a timeout. */
  exitCode?: number;
  /** The bound for which it was stopped. */
  exceeded?: keyof Bounds;
  /** Standard output and error as they were interleaved: the first and last 2 MiB. */
  output: string;
  omittedBytes: number;
  /** What it wrote to descriptor 4, if it had one and that was at most 32 MiB. */
  sideOutput?: string;
  durationMs: number;
}

/** Runs a shell command to its end, its time limit or an abort. None of its processes is left afterwards. */
export async function runProcess(job: ProcessJob): Promise<ProcessResult> {
  stopIfAborted(job.signal);
  const output = new BoundedOutput(KEPT_BYTES);
  const { reader, writer, closeWriter } = openPipe(job.scratch);
  reader.on("data", (chunk: Buffer) => output.add(chunk));
  const drained = once(reader, "close").catch(() => {});

  const id = randomUUID();
  const shell = ["/bin/sh", "-c", SUPERVISOR, "sh", job.command, job.hidden.length > 0 ? "hide" : ""];
  const [program, ...args] = [...job.wrapper, ...shell] as [string, ...string[]];
  const began = performance.now();
  let [started, timedOut] = [false, false];
  let timer: NodeJS.Timeout | undefined;
  let exceeded: keyof Bounds | undefined;
  let [stop, endWatch] = [(): void => {}, (): void => {}];
  try {
    const env = { ...job.env, CAPE_CHECK: id };
    const since = startTimeOf(process.pid);
    const stdio: StdioOptions = ["pipe", writer, writer, "pipe", job.hasSideOutput ? "pipe" : "ignore"];
    const child = spawn(program, args, { cwd: job.cwd, env, detached: true, stdio });
    const [side, sent] = [child.stdio[4], new BoundedOutput(KEPT_SIDE_BYTES)];
    const sideClosed = side && once(side.on("data", sent.add.bind(sent)), "close").catch(() => {});
    const { pid } = child;
    const lineage = {
      marker: `CAPE_CHECK=${id}`,
      folders: [job.scratch, job.cwd],
      since: startTimeOf(pid ?? 0) || since,
    };
    stop = () => pid !== undefined && kill(-pid);
    child.stdin?.on("error", () => {}).end(job.hidden.map((file) => `${file}\0`).join(""));
    const line = child.stdio[3] as net.Socket;
    const told = once(line, "close").catch(() => {});
    line
      .on("error", () => {})
      .on("data", () => {
        started = true;
      });
    job.signal?.addEventListener("abort", stop);
    if (job.bounds && pid !== undefined) {
      // Until the command begins, the sandbox's folders may still be the machine's.
      const inMemory = (): readonly string[] => (started && job.inMemory) || [];
      endWatch = watch({ leader: pid, lineage, isConfined: job.wrapper.length > 0, inMemory }, job.bounds, (bound) => {
        exceeded ??= bound;
        stop();
      });
    }
    timer = setTimeout(
      () => {
        timedOut = true;
        stop();
      },
      Math.min(job.timeoutMs, LONGEST_TIMER_MS),
    );

    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    const durationMs = Math.round(performance.now() - began);
    clearTimeout(timer);
    endWatch();
    stop();
    if (job.wrapper.length === 0) killStrays(lineage);
    closeWriter();
    timer = setTimeout(() => [reader, line, side].map((stream) => stream?.destroy()), DRAIN_MS);
    await Promise.all([drained, told, sideClosed]);
    stopIfAborted(job.signal);
    const exit = exceeded
      ? { exitCode: 128 + os.constants.signals.SIGKILL, exceeded }
      : !timedOut && { exitCode: code ?? 128 + os.constants.signals[signal] };
    started ||= timedOut || exceeded !== undefined;
    const printed = { output: output.text(), ...(side && sent.omitted === 0 && { sideOutput: sent.text() }) };
    return { started, ...exit, ...printed, omittedBytes: output.omitted, durationMs };
  } finally {
    endWatch();
    clearTimeout(timer);
    job.signal?.removeEventListener("abort", stop);
    closeWriter();
    reader.destroy();
  }
}

/** A real pipe. Node's own are sockets, on which a script's `> /dev/stderr` fails. */
function openPipe(scratch: string): { reader: net.Socket; writer: number; closeWriter(): void } {
  const file = path.join(scratch, "output");
  execFileSync("mkfifo", [file]);
  const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const writer = fs.openSync(file, "w");
  let isOpen = true;
  const closeWriter = (): void => {
    if (isOpen) fs.closeSync(writer);
    isOpen = false;
  };
  return { reader: new net.Socket({ fd, writable: false }), writer, closeWriter };
}
