import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Mission } from "@cape-r/state-fabric";
import { ExecutorError } from "../errors.js";
import type { Recorder } from "./recorder.js";
import { encodeMatrices } from "./safetensors.js";

export const FORMAT = 1;
/** It is written last, so a folder without it is no trace. */
export const SUMMARY = "mission.json";

/** Makes the folder of one mission's trace in `parent`, so that a bad path is refused before any work. */
export async function startTrace(parent: string): Promise<string> {
  try {
    await mkdir(parent, { recursive: true });
    const folder = await mkdtemp(join(parent, `${new Date().toISOString().replace(/[-:.]/g, "")}-`));
    // Prompts hold source code, which should be neither committed nor taken into a mission's snapshot.
    await writeFile(join(folder, ".gitignore"), "*\n");
    return folder;
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code;
    throw new ExecutorError(
      "bad-trace",
      `Cannot write traces in ${parent} (${cause}). Name a folder that you may write to.`,
    );
  }
}

/** The trace of a mission that was stopped has the status `running`. */
export async function writeTrace(
  folder: string,
  { calls, cases }: Recorder,
  { root, state }: Mission,
  seed = 0,
): Promise<void> {
  const { id, contract, status, reason, usage, diff } = state;
  const summary = { repository: basename(root), id, goal: contract.goal, seed, status, reason, usage, diff };
  const states = { L0: cases.map(({ L0 }) => L0.hidden), L1: cases.map(({ L1 }) => L1.hidden) };
  await writeFile(join(folder, "calls.jsonl"), linesOf(calls));
  await writeFile(join(folder, "cases.jsonl"), linesOf(cases));
  await writeFile(join(folder, "states.safetensors"), encodeMatrices(states));
  await writeFile(join(folder, SUMMARY), `${JSON.stringify({ format: FORMAT, ...summary }, null, 2)}\n`);
}

/** States have a file of their own, and JSON would write a grammar's class of characters as `{}`. */
function linesOf(rows: readonly object[]): string[] {
  const plain = (_: string, value: unknown): unknown =>
    value instanceof Float32Array ? undefined : value instanceof RegExp ? String(value) : value;
  return rows.map((row) => `${JSON.stringify(row, plain)}\n`);
}
