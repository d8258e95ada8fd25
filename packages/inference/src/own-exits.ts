import { resolve } from "node:path";
import { MessageChannel } from "node:worker_threads";
import { GROUP_COUNT } from "@cape-r/depth-router";
import { z } from "zod";
import type { OwnPart, PartCall, PartReply } from "./runtime/own-parts.js";
import type { Runtime } from "./runtime/runtime.js";
import { EXITS } from "./runtime/sequence.js";
import { rowsOf } from "./runtime/turn.js";

/** A function of one token's hidden state, or the path of an ONNX file that takes a row for each token. */
export type Mapping = string | ((hidden: Float32Array) => ArrayLike<number> | Promise<ArrayLike<number>>);

/** What takes the place of the fitted maps after one group. */
export interface OwnExit {
  /** Predicts the state that would leave group 16, which the model's own output head then reads. */
  head?: Mapping;
  /** Predicts the keys and values of the layers above, and what a hybrid's scans read. Only groups 8 and 12 have one. */
  bridge?: Mapping;
}

/** The digest of each of the caller's heads and bridges, by the group that it follows. */
export type OwnDigests = Record<OwnPart["role"], Map<number, string>>;

const mapping = z.union([z.string().min(1), z.function()]).optional();
export const ownExitsSchema = z.strictObject(
  Object.fromEntries(
    Array.from({ length: GROUP_COUNT - 1 }, (_, i) => {
      const exit = EXITS.includes(i + 1)
        ? z.strictObject({ head: mapping, bridge: mapping }, "Give { head, bridge }, or one of them")
        : z.strictObject({ head: mapping }, `Give { head }. Only groups ${EXITS.join(" and ")} have a bridge`);
      return [i + 1, exit.optional()];
    }),
  ),
  `Name each exit by the group that it follows, from 1 to ${GROUP_COUNT - 1}`,
);

/** Hands the caller's heads and bridges to the worker. Functions stay here, and the worker calls back for them. */
export async function useOwnExits(
  runtime: Runtime,
  exits: Record<number, OwnExit>,
  width: number,
  signal?: AbortSignal,
): Promise<OwnDigests> {
  const given = Object.entries(exits).flatMap(([depth, exit]) =>
    (["head", "bridge"] as const).flatMap((role) => (exit?.[role] ? { role, depth: +depth, map: exit[role] } : [])),
  );
  const { port1: here, port2: there } = new MessageChannel();
  here.on("message", async ({ part, hidden }: PartCall) => {
    const { role, depth, map } = given[part]!;
    const applying = apply(map as Exclude<Mapping, string>, hidden, width);
    const reply: PartReply = await runtime.unlessStopped(applying).catch((error) => ({
      problem: `The ${role} at group ${depth} failed (${error?.message ?? error}). Correct its function.`,
    }));
    here.postMessage(reply);
  });
  here.unref();

  const parts = given.map(({ map, ...part }) => (typeof map === "string" ? { ...part, file: resolve(map) } : part));
  const digests: OwnDigests = { head: new Map(), bridge: new Map() };
  for (const [i, digest] of (await runtime.useOwnParts(parts, there, signal)).entries()) {
    digests[parts[i]!.role].set(parts[i]!.depth, digest);
  }
  return digests;
}

async function apply(map: Exclude<Mapping, string>, hidden: Float32Array, width: number): Promise<Float32Array> {
  const rows = rowsOf(hidden, hidden.length / width);
  let all = new Float32Array();
  for (const [i, row] of rows.entries()) {
    const output = await map(row);
    if (!output?.length) throw new Error("it returned no array of numbers");
    if (i === 0) all = new Float32Array(rows.length * output.length);
    if (all.length !== rows.length * output.length) throw new Error("its arrays differ in length");
    all.set(output, i * output.length);
  }
  return all;
}
