import { rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { gitCommand } from "@cape-r/workspace";
import { QueueError } from "./errors.js";
import type { Job } from "./job.js";
import { PROTOCOLS } from "./repository.js";
import { type ProgramOptions, runProgram } from "./run-program.js";

// No hook runs, nothing goes on in the background, and a patch is made against the commit's own line endings.
const SETTINGS = ["core.hooksPath=/dev/null", "maintenance.auto=false", "gc.auto=0", "core.autocrlf=false"];

/** Fills an empty folder with the job's commit, using the worker's own git credentials. */
export async function fetchCommit({ repo, commit }: Job, cwd: string, signal: AbortSignal): Promise<void> {
  const git = async (...args: string[]): Promise<void> => {
    const command = gitCommand([...SETTINGS.flatMap((setting) => ["-c", setting]), ...args]);
    const env = { ...command.env, GIT_ALLOW_PROTOCOL: PROTOCOLS, GIT_TERMINAL_PROMPT: "0" };
    const { ok, output } = await runProgram(command.argv, { cwd, env, signal });
    if (ok) return;
    const advice = "Check that the commit is pushed and that the worker can read the repository, and submit it again.";
    throw new QueueError("fetch-failed", `Cannot fetch ${commit} from ${repo}. ${advice}\n${output}`);
  };

  await git("init", "--quiet", "--template=", `--object-format=${commit.length === 64 ? "sha256" : "sha1"}`);
  await git("remote", "add", "--", "origin", repo);
  // An older server gives out branches and tags only.
  await git("fetch", "--quiet", "--depth=1", "origin", commit).catch(() => git("fetch", "--quiet", "--tags", "origin"));
  await git("checkout", "--quiet", "--detach", `${commit}^{commit}`);
  // A record that came with the repository is not this mission's.
  await rm(join(cwd, ".cape-r"), { recursive: true, force: true });
}

/** Runs the job's set-up command in its checkout. `env` is that of a check, so it lacks the worker's secrets. */
export async function setUp(command: string, { cwd, env, signal }: ProgramOptions): Promise<void> {
  const options = { cwd, env: { HOME: homedir(), TMPDIR: tmpdir(), ...env }, signal };
  const { ok, output } = await runProgram(["/bin/sh", "-c", command], options);
  if (!ok) throw new QueueError("setup-failed", `The set-up command failed. Try it in a fresh clone.\n${output}`);
}
