// How long a hybrid of Qwen3.5-0.8B's shape takes to read through its state bridges, and to start a branch. The weights
// are seeded, so this shows time alone. `--threads N` and `--precision P` change the defaults. See docs/depth.md.
import { parseArgs } from "node:util";
import { type GenerateRequest, loadModel, type Precision } from "@cape-r/inference";
import {
  bridgeFile,
  CALIBRATION_VERSION,
  writeCalibration,
} from "../packages/inference/src/calibration/calibration-file.js";
import { Runtime } from "../packages/inference/src/runtime/runtime.js";
import { seededExport } from "./hybrid/seeded-export.js";
import { interleave, printHeading, printRatio, QUICK } from "./model/measure.js";
import { HYBRIDS, temporaryFolder } from "./model/ours.js";
import { sourceFiles } from "./model/texts.js";

const { values } = parseArgs({
  options: { quick: { type: "boolean" }, threads: { type: "string" }, precision: { type: "string", default: "int7" } },
});
const threads = values.threads ? Number(values.threads) : undefined;
const [PROMPT, ROUNDS] = QUICK ? [512, 1] : [1024, 3];
const QUESTION = 32;
const REPLY = 128;

// The seeded vocabulary is of bytes, so a letter is a token.
const text = sourceFiles()
  .join("")
  .replace(/[^a-z\n]/g, "")
  .replaceAll("ab", "ba");
const config = { ...HYBRIDS["Qwen3.5-0.8B"], tie_word_embeddings: true };
const exported = await seededExport(config, values.precision as Precision, temporaryFolder());

// What a bridge costs does not depend on what it was fitted to, so one short text stands in for a calibration's minutes.
process.env.ORT_DISABLE_TELEMETRY ??= "1";
const runtime = new Runtime();
await runtime.load({ ...exported, session: { threads }, cache: { model: "", maxBytes: 0 } });
const digest = await runtime.fitBridges([[...Buffer.from(text.slice(0, 64))]], bridgeFile(exported), { onRead() {} });
await runtime.dispose();
await writeCalibration(exported, {
  formatVersion: CALIBRATION_VERSION,
  digest: exported.manifest.digest,
  precision: exported.manifest.precision,
  bridges: { digest, textDigest: "", tokens: 64, state: true },
  gates: [],
});

const model = await loadModel({ model: exported.folder, threads });
if (!model.calibrated) throw new Error("The bridges did not load.");
const read = async (request: GenerateRequest): Promise<number> =>
  (await model.generate({ exit: "gated", maxTokens: 1, ...request })).prefillMs;
const prompt = [{ role: "user", content: [text.slice(0, PROMPT - QUESTION), text.slice(-QUESTION)] }] as const;
/** On a busy machine, the time on the CPU is the one to go by. */
const cpuMs = { L0: [] as number[], L1: [] as number[], L2: [] as number[] };
const at = (depth: keyof typeof cpuMs) => async (): Promise<number> => {
  const before = process.cpuUsage();
  const ms = await read({ prompt, depth, cache: false });
  const { user, system } = process.cpuUsage(before);
  cpuMs[depth].push((user + system) / 1000);
  return ms;
};
// Each level's bridge is loaded at its first use.
for (const depth of ["L0", "L1"] as const) await read({ prompt: text.slice(0, 64), depth, cache: false });
const times = await interleave(ROUNDS, { L0: at("L0"), L2: at("L2"), L1: at("L1") });

printHeading(`${model.info.precision}, ${threads ?? "all"} threads`, "ms", "ms for the other", "ratio", "target");
printRatio(`read ${PROMPT} tokens at L0, against L2`, times.L0, times.L2, "at most 0.65x");
printRatio("the same at L1", times.L1, times.L2);
for (const level of ["L0", "L1"] as const) printRatio(`time on the CPU at ${level}`, cpuMs[level], cpuMs.L2);

const branches = await interleave(ROUNDS, {
  async scored(round) {
    const reply = text.slice(round * REPLY, (round + 1) * REPLY);
    await model.score({ prompt: "Scored.", continuation: reply });
    return read({ prompt: "Scored.", prefix: `${reply.slice(0, REPLY / 2)}!` });
  },
  async again(round) {
    await read({ prompt: "Read again." });
    return read({ prompt: "Read again.", prefix: `${round}${text.slice(0, REPLY / 2)}` });
  },
});
printRatio(
  `start a branch ${REPLY / 2} tokens into a scored reply, against reading those`,
  branches.scored,
  branches.again,
);
await model.dispose();
