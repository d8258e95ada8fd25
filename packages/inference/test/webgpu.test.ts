import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
// Debian's Chromium brings Vulkan's loader, and a device that needs no GPU.
const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

it.skipIf(!existsSync(SWIFTSHADER))("gives on WebGPU what the CPU gives (needs Chromium's SwiftShader)", () => {
  const script = `import { loadModel } from "@cape-r/inference";
    for (const provider of ["cpu", "webgpu"]) {
      const model = await loadModel({ model: process.argv[1], precision: "fp32", provider, threads: 1 });
      const { continuations } = await model.scoreMany({ prompt: "Hi", continuations: ["wx", "yz"] });
      console.log(JSON.stringify(continuations.flatMap(({ positions }) => positions.map((at) => at.logProbability))));
      await model.dispose();
    }`;
  const folder = writeCheckpoint(scratch(), { ...TINY.qwen3_5, num_hidden_layers: 4 });
  const env = {
    ...process.env,
    VK_ICD_FILENAMES: SWIFTSHADER,
    LD_LIBRARY_PATH: dirname(SWIFTSHADER),
    XDG_RUNTIME_DIR: dirname(folder),
  };
  const options = { cwd: import.meta.dirname, encoding: "utf8", env };
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, folder], options);
  const [cpu, gpu] = output.trim().split("\n").map(JSON.parse);
  expect(cpu).toHaveLength(4);
  expect(gpu).toEqual(cpu.map((value) => expect.closeTo(value, 3)));
});

it("refuses an export of version 1, whose empty past would crash it", async () => {
  const model = scratch();
  mkdirSync(model);
  execFileSync("tar", ["-xzf", join(import.meta.dirname, "../../../test/formats/export-1.tar.gz"), "-C", model]);
  await expect(loadModel({ model, provider: "webgpu" })).rejects.toThrow(/format 1.*export the model again/);
});
