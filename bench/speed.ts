// Reading, writing and loading beside llama.cpp, on the same file and cores. See docs/benchmarks.md.
//   npx tsx bench/speed.ts [--quick] [--precision P] [plain depths edits samples passes prose loading unsplit prefix]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type GenerateRequest, type LocalModel, loadModel, type Precision } from "@cape-r/inference";
import { elementCount } from "../packages/inference/src/checkpoint/checkpoint.js";
import { openGguf } from "../packages/inference/src/checkpoint/gguf.js";
import { partsOf, planExport } from "../packages/inference/src/export/plan.js";
import { writeExport } from "../packages/inference/src/export/write-export.js";
import { Tokenizer } from "../packages/inference/src/text/tokenizer.js";
import { writeCheckpoint } from "../packages/inference/test/random-checkpoint.js";
import { memoryBandwidth } from "./model/bandwidth.js";
import { ggufFile, Peer, type Speed } from "./model/llama.js";
import { interleave, median, millisecondsOf, printHeading, printRatio, QUICK } from "./model/measure.js";
import { HYBRIDS, speedOf, temporaryFolder } from "./model/ours.js";
import { EDITS, ESSAYS, sourceFiles } from "./model/texts.js";

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean" }, precision: { type: "string" } },
  allowPositionals: true,
});
const file = await ggufFile();
const source = { model: file, precision: values.precision as Precision | undefined };
const [ours, peer] = [await loadModel(source), await Peer.load(file)];
const code = ours.encode(sourceFiles().slice(0, 40).join("\n"));
const decodes = (speeds: Speed[]): number[] => speeds.map(({ decode }) => decode);
const prefills = (speeds: Speed[]): number[] => speeds.map(({ prefill }) => prefill);

async function plain(context: number, rounds: number, target: string): Promise<number> {
  const prompt = code.slice(0, context);
  const maxTokens = QUICK ? 17 : 65;
  const runs = await interleave(rounds, {
    ours: () => speedOf(ours, { prefix: prompt, maxTokens }),
    peer: () => peer.speed(prompt, maxTokens),
  });
  printRatio(`prefill of ${context} tokens over llama.cpp, tokens/s`, prefills(runs.ours), prefills(runs.peer), target);
  printRatio(`decode after ${context} tokens over llama.cpp, tokens/s`, decodes(runs.ours), decodes(runs.peer), "1.0x");
  return median(decodes(runs.ours));
}

async function depths(): Promise<void> {
  const at = (depth: "L0" | "L1" | "L2") => async (): Promise<number> =>
    (await ours.generate({ prefix: code.slice(0, QUICK ? 64 : 256), depth, maxTokens: 1, cache: false })).prefillMs;
  const runs = await interleave(QUICK ? 1 : 5, { L0: at("L0"), L1: at("L1"), L2: at("L2") });
  printRatio("prefill at L0 over L2, ms", runs.L0, runs.L2, "at most 0.58x");
  printRatio("prefill at L1 over L2, ms", runs.L1, runs.L2, "at most 0.82x");
}

async function edits(): Promise<void> {
  const tokenizer = await Tokenizer.load(ours.info.folder);
  const prompts = EDITS.map((content) => tokenizer.chat([{ role: "user", content }]).tokens);
  const promptAt = (round: number): number[] => prompts[round] ?? [];
  const [short, long] = [await peer.withLookup(3), await peer.withLookup(11)];
  const runs = await interleave(QUICK ? 1 : prompts.length, {
    ours: (round) => speedOf(ours, { prefix: promptAt(round), maxTokens: 256, speculate: true }),
    plain: (round) => peer.speed(promptAt(round), 256),
    short: (round) => short.speed(promptAt(round), 256),
    long: (round) => long.speed(promptAt(round), 256),
  });
  const lookup = decodes(runs.short).map((speed, round) => Math.max(speed, runs.long[round]?.decode ?? 0));
  printRatio("rewriting a function, over llama.cpp, tokens/s", decodes(runs.ours), decodes(runs.plain), "2.5x");
  printRatio("the same over llama.cpp with prompt lookup, tokens/s", decodes(runs.ours), lookup, "1.0x");
}

/** The prompt is read beforehand, so only the writing is timed. Samples of prose have little to copy, and soon part. */
async function samples(): Promise<void> {
  const [forks, maxTokens] = [8, QUICK ? 8 : 32];
  const requestIn = (round: number): GenerateRequest => ({
    prompt: ESSAYS[round % ESSAYS.length],
    maxTokens,
    temperature: 1,
  });
  const rate = async (round: number, write: (request: GenerateRequest) => Promise<number>): Promise<number> => {
    await ours.generate({ ...requestIn(round), maxTokens: 1 });
    const start = performance.now();
    return (1000 * (await write(requestIn(round)))) / (performance.now() - start);
  };
  const runs = await interleave(QUICK ? 1 : 3, {
    together: (round) =>
      rate(round, async (request) => (await ours.generateMany({ ...request, forks, seed: 0 })).outputTokens),
    inTurn: (round) =>
      rate(round, async (request) => {
        let tokens = 0;
        for (let seed = 0; seed < forks; seed++) tokens += (await ours.generate({ ...request, seed })).outputTokens;
        return tokens;
      }),
  });
  printRatio(
    `${forks} samples of ${maxTokens} tokens, together over in turn, tokens/s`,
    runs.together,
    runs.inTurn,
    "3x",
  );
}

/** What the drafter weighs a draft against: passes of each length after a cached prompt, with their logits. */
async function passes(): Promise<void> {
  const prefix = code.slice(0, QUICK ? 64 : 512);
  const pass = (length: number) => (): Promise<number> =>
    millisecondsOf(() => ours.score({ prefix, continuation: code.slice(-length) }));
  await pass(1)();
  const lengths = [1, 2, 4, 8, 16, 32];
  const runs = await interleave(QUICK ? 1 : 7, Object.fromEntries(lengths.map((length) => [length, pass(length)])));
  for (const length of lengths.slice(1))
    printRatio(`a pass of ${length} tokens over one of 1, ms`, runs[length] ?? [], runs[1] ?? []);
}

async function nothingToCopy(): Promise<void> {
  const write =
    (speculate: boolean) =>
    (round: number): Promise<Speed> =>
      speedOf(ours, { prompt: ESSAYS[round % ESSAYS.length], maxTokens: QUICK ? 24 : 96, speculate });
  const runs = await interleave(QUICK ? 1 : 6, { on: write(true), off: write(false) });
  printRatio("decode of prose, speculation on over off, tokens/s", decodes(runs.on), decodes(runs.off), "0.95x");
}

async function unsplit(): Promise<void> {
  const folder = join(temporaryFolder(), "unsplit");
  const plan = planExport(await openGguf(file), ours.info.precision, (groups, layers) => (groups === 0 ? 0 : layers));
  await writeExport(folder, plan, { name: "unsplit", digest: "unsplit" }, {});
  const whole = await loadModel({ model: folder });
  const request = { prefix: code.slice(0, 256), maxTokens: 49 };
  await speedOf(whole, { ...request, maxTokens: 2 });
  const runs = await interleave(5, { split: () => speedOf(ours, request), whole: () => speedOf(whole, request) });
  await whole.dispose();
  printRatio("decode, 16 graphs over one, tokens/s", decodes(runs.split), decodes(runs.whole), "0.95x");
  printRatio("prefill, 16 graphs over one, tokens/s", prefills(runs.split), prefills(runs.whole), "0.9x");
}

/** Two prompts share a long first section, and differ in a last one of a few tokens. */
async function cachedPrefix(kind: string, model: LocalModel, shared: string): Promise<void> {
  const firstToken = (step: string): Promise<number> =>
    millisecondsOf(() => model.generate({ prompt: [{ role: "user", content: [shared, step] }], maxTokens: 1 }));
  const [cold, warm] = [await firstToken("Describe this code."), await firstToken("Name its functions.")];
  printRatio(
    `first token, cold over after ${model.encode(shared).length} cached tokens, ${kind}, ms`,
    [cold],
    [warm],
    "10x",
  );
}

async function cachedHybrid(): Promise<void> {
  const folder = temporaryFolder();
  const config = { ...HYBRIDS["Qwen3.5-0.8B"], tie_word_embeddings: true };
  process.env.CAPE_CACHE = folder;
  const model = await loadModel({ model: writeCheckpoint(join(folder, "source"), config, { dtype: "BF16" }) });
  await cachedPrefix("hybrid", model, model.decode(model.encode(sourceFiles().join("").slice(0, 5000)).slice(0, 2000)));
  await model.dispose();
}

/** Until a first token is out, so that neither side can put work off. */
async function loading(): Promise<void> {
  const runs = await interleave(QUICK ? 1 : 3, {
    ours: async () => {
      const start = performance.now();
      const model = await loadModel(source);
      await model.generate({ prefix: code.slice(0, 1), maxTokens: 1 });
      const elapsed = performance.now() - start;
      await model.dispose();
      return elapsed;
    },
    peer: async () => {
      const start = performance.now();
      const other = await Peer.load(file);
      await other.speed(code.slice(0, 1), 1);
      const elapsed = performance.now() - start;
      await other.model.dispose();
      return elapsed;
    },
  });
  printRatio("load over llama.cpp, ms", runs.ours, runs.peer, "at most 2x");
}

/** In memory, each block of an int4 matrix has two floats beside its codes. At int7 a weight is a byte. */
async function bandwidthShare(tokensPerSecond: number): Promise<void> {
  const { precision } = ours.info;
  const graphs = partsOf(planExport(await openGguf(file), precision === "dual" ? "int4" : precision));
  const blocks = graphs
    .flatMap(({ graph }) => graph.nodes)
    .map(({ attributes }) => {
      const { K = 0, N = 0, bits = 0, block_size = 1 } = attributes as Record<string, number>;
      return K * N * (bits / 8 + 8 / block_size);
    });
  const turned = graphs.flatMap(({ graph }) => [...graph.initializers.values()]).filter(({ type }) => type === "int8");
  const bytes = [...blocks, ...turned.map(({ shape }) => elementCount(shape))].reduce((sum, each) => sum + each, 0);
  const [read, limit] = [bytes * tokensPerSecond, await memoryBandwidth()];
  printRatio("weights read in decode over memory bandwidth, GB/s", [read / 1e9], [limit / 1e9]);
}

await speedOf(ours, { prefix: code.slice(0, 32), maxTokens: 8 });
await peer.speed(code.slice(0, 32), 8);
printHeading("measure", "first", "second", "ratio (range)", "target");
const PARTS: Record<string, () => Promise<unknown>> = {
  async plain() {
    await bandwidthShare(await plain(QUICK ? 128 : 512, QUICK ? 1 : 5, "2x, or 2.5x with VNNI"));
    if (!QUICK) await plain(4096, 2, "1.8x");
  },
  depths,
  edits,
  samples,
  passes,
  prose: nothingToCopy,
  loading,
  unsplit: async () => (QUICK && !positionals.includes("unsplit")) || unsplit(),
  async prefix() {
    await cachedPrefix("dense", ours, ours.decode(code.slice(0, QUICK ? 300 : 2000)));
    if (!QUICK) await cachedHybrid();
  },
};
const named = Object.entries(PARTS).filter(([name]) => positionals.includes(name));
for (const [, part] of named.length > 0 ? named : Object.entries(PARTS)) await part();
await ours.dispose();
