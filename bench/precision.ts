// How closely each precision follows the same weights at fp32, on code. See docs/benchmarks.md.
// It exports the model at each, which takes 15 GB of disk in CAPE_CACHE. Arguments are further exports to compare.
import { GROUP_COUNT } from "@cape-r/depth-router";
import type { ExportOptions } from "@cape-r/inference";
import { argmax, logSumExp } from "../packages/inference/src/decoding/sample.js";
import { ensureExport } from "../packages/inference/src/export/export-model.js";
import { Runtime } from "../packages/inference/src/runtime/runtime.js";
import { Tokenizer } from "../packages/inference/src/text/tokenizer.js";
import { printHeading, printRow, QUICK } from "./model/measure.js";
import { codeWindows } from "./model/texts.js";

const [WINDOWS, LENGTH] = QUICK ? [1, 50] : [8, 250];

const tokenizer = await Tokenizer.load((await ensureExport({})).folder);
const windows = codeWindows((text) => tokenizer.encode(text), WINDOWS, LENGTH);

/** Each window is read in one pass, but for its last `written` tokens, which go one by one as a reply's do. */
async function logitsAt(options: ExportOptions, written = 0): Promise<Float32Array[]> {
  const runtime = new Runtime();
  await runtime.load({ ...(await ensureExport(options)), session: {}, cache: { model: "", maxBytes: 0 } });
  const rows: Float32Array[] = [];
  const layout = { depth: GROUP_COUNT, gated: false, borders: [], cached: false, replyStart: 0, promptLength: 0 };
  for (const tokens of windows) {
    await runtime.take(undefined, async (turn) => {
      await turn.prefill({ tokens: [], ...layout });
      rows.push(...(await turn.logits(tokens.slice(0, LENGTH - written), LENGTH - written)));
      for (let end = LENGTH - written + 1; end <= LENGTH; end++)
        rows.push(...(await turn.logits(tokens.slice(0, end), 1)));
    });
  }
  await runtime.dispose();
  return rows;
}

function divergence(exact: Float32Array, other: Float32Array): number {
  const [p, q] = [logSumExp(exact), logSumExp(other)];
  return exact.reduce((sum, logit, token) => sum + Math.exp(logit - p) * (logit - p - (other[token] ?? 0) + q), 0);
}

const exact = await logitsAt({ precision: "fp32" });
printHeading(`against fp32, over ${exact.length} tokens of code`, "KL", "same top token");
const others = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
const cases: [label: string, options: ExportOptions, written?: number][] = [
  ...others.map((model): [string, ExportOptions] => [model, { model }]),
  ["int7", { precision: "int7" }],
  ["int4", { precision: "int4" }],
  ["compact", { precision: "compact" }],
  ["dual, writing the last fifth token by token", { precision: "dual" }, LENGTH / 5],
];
for (const [label, options, written] of cases) {
  const pairs = (await logitsAt(options, written)).map((row, i) => [exact[i] as Float32Array, row] as const);
  const meanOf = (measure: (exact: Float32Array, other: Float32Array) => number): number =>
    pairs.reduce((sum, pair) => sum + measure(...pair), 0) / pairs.length;
  const same = meanOf((a, b) => Number(argmax(a) === argmax(b)));
  printRow(label, meanOf(divergence).toFixed(4), `${(100 * same).toFixed(1)}%`);
}
