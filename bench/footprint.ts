// The time and peak memory of exporting and running, each in a process of its own. See docs/benchmarks.md.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { exportModel, loadModel } from "@cape-r/inference";
import { openSafetensors } from "../packages/inference/src/checkpoint/safetensors.js";
import { planExport } from "../packages/inference/src/export/plan.js";
import { writeExport } from "../packages/inference/src/export/write-export.js";
import { writeCheckpoint } from "../packages/inference/test/random-checkpoint.js";
import { printHeading, printRow, QUICK } from "./model/measure.js";
import { HYBRIDS, speedOf, temporaryFolder } from "./model/ours.js";
import { sourceFiles } from "./model/texts.js";

const PROMPT_TOKENS = QUICK ? 64 : 1024;
/** More than the default model's prefix cache holds. */
const FILLING_PROMPTS = 16;

const JOBS: Record<string, (folder: string) => Promise<string>> = {
  async export() {
    return `${Math.round((await exportModel()).bytes / 1e6)} MB on disk`;
  },
  async run() {
    const model = await loadModel();
    const prefix = model.encode(sourceFiles().slice(0, 20).join("")).slice(0, PROMPT_TOKENS);
    return `${(await model.generate({ prefix, maxTokens: 32 })).layers} layers`;
  },
  async fill() {
    const model = await loadModel();
    const code = model.encode(sourceFiles().slice(0, 100).join(""));
    for (let start = 0; start < FILLING_PROMPTS * PROMPT_TOKENS; start += PROMPT_TOKENS) {
      const tokens = code.slice(start, start + PROMPT_TOKENS);
      await model.score({ prefix: tokens.slice(0, -32), continuation: tokens.slice(-32) });
    }
    return "";
  },
  async exportGroup(folder) {
    const checkpoint = await openSafetensors(join(folder, "source"), ["model.safetensors"]);
    const plan = planExport(checkpoint, "int4", (groups, layers) => (groups === 0 ? 0 : layers));
    const { files } = await writeExport(join(folder, "group"), plan, { name: "group", digest: "random" }, {});
    return `${Math.round((files["group-01.onnx.data"] ?? 0) / 1e6)} MB on disk`;
  },
  async runGroup(folder) {
    const model = await loadModel({ model: join(folder, "group") });
    const { positions } = await model.score({ prefix: "Finite", continuation: " numbers" });
    if (!positions.every(({ logProbability }) => Number.isFinite(logProbability)))
      throw new Error("The logits are not finite.");
    const { prefill, decode } = await speedOf(model, { prefix: "x".repeat(64), maxTokens: 17 });
    return `${(1000 / decode).toFixed(0)} ms a written token, ${(1000 / prefill).toFixed(0)} ms a read one`;
  },
};

function measure(label: string, job: string, folder: string, target: string): void {
  const args = [...process.execArgv, import.meta.filename, job, folder, ...process.argv.slice(2)];
  const start = performance.now();
  const output = execFileSync(process.execPath, args, {
    encoding: "utf8",
    env: { ...process.env, CAPE_CACHE: folder },
  });
  const { remark, peakBytes } = JSON.parse(output) as { remark: string; peakBytes: number };
  printRow(label, (performance.now() - start) / 1000, (peakBytes / 1e9).toFixed(2), remark, target);
}

const [job = "", jobFolder = ""] = process.argv.slice(2);
const work = JOBS[job];
if (work) {
  console.log(JSON.stringify({ remark: await work(jobFolder), peakBytes: process.resourceUsage().maxRSS * 1024 }));
} else {
  const folder = temporaryFolder();
  printHeading("job", "seconds", "peak GB", "", "target");
  measure("export the model", "export", folder, "180 s");
  measure(`load it, read ${PROMPT_TOKENS} tokens, write 32`, "run", folder, "3.5 GB");
  measure(`load it, and read ${FILLING_PROMPTS} such prompts`, "fill", folder, "3.5 GB");
  // One group is three DeltaNet layers and one of attention. A token's worth of embedding and head lets it run.
  const name = QUICK ? "Qwen3.5-0.8B" : "Qwen3.8-27B";
  writeCheckpoint(
    join(folder, "source"),
    { ...HYBRIDS[name], num_hidden_layers: 4, vocab_size: 264 },
    { dtype: "BF16" },
  );
  measure(`export four layers of ${name}'s size as one group, random weights`, "exportGroup", folder, "4 GB");
  measure("run that group", "runGroup", folder, "");
}
