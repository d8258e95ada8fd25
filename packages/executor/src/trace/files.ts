import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Case } from "@cape-r/depth-router";
import type { Mission } from "@cape-r/state-fabric";
import { ExecutorError } from "../errors.js";
import type { Recorder } from "./recorder.js";
import { decodeMatrix, encodeMatrices } from "./safetensors.js";

const FORMAT = 1;
/** It is written last, so a folder without it is no trace. */
const SUMMARY = "mission.json";

/** A case as a mission recorded it. */
export interface TracedCase extends Case {
  /** The name of its trace. Cases of one mission are alike, so split a set by this. */
  trace: string;
  /** Which line of that trace's `calls.jsonl` it comes from, counting from 0. */
  call: number;
}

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
  const linesOf = (rows: readonly object[]): string[] =>
    rows.map((row) => `${JSON.stringify(row, (key, value) => (key === "hidden" ? undefined : value))}\n`);
  const states = { L0: cases.map(({ L0 }) => L0.hidden), L1: cases.map(({ L1 }) => L1.hidden) };
  await writeFile(join(folder, "calls.jsonl"), linesOf(calls));
  await writeFile(join(folder, "cases.jsonl"), linesOf(cases));
  await writeFile(join(folder, "states.safetensors"), encodeMatrices(states));
  await writeFile(join(folder, SUMMARY), `${JSON.stringify({ format: FORMAT, ...summary }, null, 2)}\n`);
}

/** The cases of one trace, or of every trace in a folder, oldest first. */
export async function readCases(folder: string): Promise<TracedCase[]> {
  const names = await readdir(folder).catch(() => []);
  const traces = [".", ...names.sort()]
    .map((name) => join(folder, name))
    .filter((each) => existsSync(join(each, SUMMARY)));
  if (traces.length === 0)
    throw new ExecutorError("bad-trace", `There is no trace in ${folder}. Record one with \`cape-r run --trace\`.`);
  const cases: TracedCase[][] = [];
  for (const trace of traces) {
    const refuse = ({ message }: Error): never => {
      throw new ExecutorError(
        "bad-trace",
        `The trace ${trace} cannot be read (${message}). Remove it, or record it again.`,
      );
    };
    cases.push(await casesIn(trace).catch(refuse));
  }
  return cases.flat();
}

async function casesIn(trace: string): Promise<TracedCase[]> {
  const textOf = async (name: string): Promise<string> => new TextDecoder().decode(await readFile(join(trace, name)));
  const { format } = JSON.parse(await textOf(SUMMARY));
  if (format !== FORMAT) throw new Error(`it has format ${format}, and this version of CAPE-R reads ${FORMAT}`);
  const lines = (await textOf("cases.jsonl")).split("\n").filter((line) => line.trim() !== "");
  const states = await readFile(join(trace, "states.safetensors"));
  const cases: TracedCase[] = lines.map((line) => ({ trace: basename(trace), ...JSON.parse(line) }));
  for (const level of ["L0", "L1"] as const) {
    const rows = decodeMatrix(states, level);
    if (rows.length !== cases.length) throw new Error(`it has ${cases.length} cases and ${rows.length} states`);
    for (const [i, each] of cases.entries()) each[level].hidden = rows[i] as Float32Array;
  }
  return cases;
}
