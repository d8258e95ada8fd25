import { spawn } from "node:child_process";
import { once } from "node:events";

const KEPT_CHARACTERS = 4000;
const DRAIN_MS = 1000;

/** Runs its arguments. The worker holds the other end of descriptor 3, so if it dies the watcher ends the group. */
const SUPERVISOR = '( (read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & ); exec "$@" 2>&1 3>&-';

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** Runs a program until it ends or is aborted, then ends its process group. It gives the last of what was printed. */
export async function runProgram(
  argv: readonly string[],
  { cwd, env, signal }: ProgramOptions,
): Promise<{ ok: boolean; output: string }> {
  signal.throwIfAborted();
  const child = spawn("/bin/sh", ["-c", SUPERVISOR, "sh", ...argv], {
    ...{ cwd, env, detached: true },
    stdio: ["ignore", "pipe", "ignore", "pipe"],
  });
  let output = "";
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-KEPT_CHARACTERS);
  });
  const closed = once(child, "close").catch(() => {});
  const endGroup = (): void => void child.stdio[3]?.destroy();
  signal.addEventListener("abort", endGroup);
  try {
    const [code] = (await once(child, "exit")) as [number | null];
    endGroup();
    // A daemon that left the group may hold the pipe open.
    const timer = setTimeout(() => child.stdout?.destroy(), DRAIN_MS);
    await closed;
    clearTimeout(timer);
    signal.throwIfAborted();
    return { ok: code === 0, output: output.trim() };
  } finally {
    signal.removeEventListener("abort", endGroup);
  }
}
