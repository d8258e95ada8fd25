import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Answer, Case } from "@cape-r/depth-router";
import { ExecutorError } from "../errors.js";
import type { Call } from "./recorder.js";
import { decodeMatrix } from "./safetensors.js";
import { FORMAT, SUMMARY } from "./write.js";

/** A case as a mission recorded it. */
export interface TracedCase extends Case {
  /** The name of its trace. Cases of one mission are alike, so split a set by this. */
  trace: string;
  /** Which line of that trace's `calls.jsonl` it comes from, counting from 0. */
  call: number;
}

/**
 * The cases of one trace, or of every trace in a folder, oldest first. A question that was asked again, as in each repeat
 * of a mission, is given once: its copies would pass for more evidence, and certify a gate on a few cases.
 */
export async function readCases(folder: string): Promise<TracedCase[]> {
  const names = await readdir(folder).catch(() => []);
  const traces = [".", ...names.sort()]
    .map((name) => join(folder, name))
    .filter((each) => existsSync(join(each, SUMMARY)));
  if (traces.length === 0)
    throw new ExecutorError("bad-trace", `There is no trace in ${folder}. Record one with \`cape-r run --trace\`.`);
  const byQuestion = new Map<string, TracedCase>();
  for (const trace of traces) {
    for (const [question, each] of await questionsIn(trace))
      if (!byQuestion.has(question)) byQuestion.set(question, each);
  }
  return [...byQuestion.values()];
}

/** Each case, after a name for what was asked. Its states would not do, since they round differently from a warm cache. */
async function questionsIn(trace: string): Promise<[question: string, TracedCase][]> {
  await readPart(trace, SUMMARY, (bytes) => {
    const { format } = JSON.parse(new TextDecoder().decode(bytes));
    if (format !== FORMAT) throw new Error(`it has format ${format}, and this version of CAPE-R reads ${FORMAT}`);
  });
  const requests = await readPart(trace, "calls.jsonl", (bytes) =>
    rowsOf<Call>(bytes, ({ request }) => request !== undefined).map(({ request }) =>
      createHash("sha256")
        .update(JSON.stringify({ ...request, seed: undefined }))
        .digest("hex"),
    ),
  );
  const cases = await readPart(trace, "cases.jsonl", (bytes) =>
    rowsOf<Omit<TracedCase, "trace">>(
      bytes,
      ({ call, L0, L1, L2 }) => call in requests && [L0, L1, L2].every(isAnswer),
    ),
  );
  await readPart(trace, "states.safetensors", (bytes) => {
    for (const level of ["L0", "L1"] as const) {
      const rows = decodeMatrix(bytes, level);
      if (rows.length !== cases.length)
        throw new Error(`the trace has ${cases.length} cases and ${rows.length} states`);
      for (const [i, each] of cases.entries()) each[level].hidden = rows[i] as Float32Array;
    }
  });
  return cases.map((each) => [
    [each.source, requests[each.call], each.kind, each.position].join(" "),
    { trace: basename(trace), ...each },
  ]);
}

async function readPart<T>(trace: string, name: string, parse: (bytes: Buffer) => T): Promise<T> {
  try {
    return parse(await readFile(join(trace, name)));
  } catch (error) {
    const problem = `${join(trace, name)} cannot be read (${(error as Error).message}).`;
    throw new ExecutorError("bad-trace", `${problem} Remove that trace, or record it again.`);
  }
}

function rowsOf<T>(bytes: Buffer, isWhole: (row: T) => boolean): T[] {
  const lines = new TextDecoder().decode(bytes).split("\n");
  return lines.flatMap((line, i) => {
    if (line.trim() === "") return [];
    try {
      const row = JSON.parse(line);
      if (isWhole(row)) return [row];
    } catch {
      // Reported below.
    }
    throw new Error(`its line ${i + 1} is damaged`);
  });
}

function isAnswer({ token, probabilities }: Answer): boolean {
  return Number.isInteger(token) && probabilities.every(Number.isFinite);
}
