import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";

const ROOT = join(import.meta.dirname, "..");
const INFERENCE = join(ROOT, "packages/inference");
const AS_INTEL_MAC =
  'data:text/javascript,Object.defineProperties(process,{platform:{value:"darwin"},arch:{value:"x64"}})';

const node = (args: string[], env = {}) => spawnSync(process.execPath, args, { cwd: INFERENCE, env, encoding: "utf8" });

it("has `npm start` refuse just the systems that ONNX Runtime has no build for, unless the model is served", () => {
  const check = join(ROOT, "scripts/check-platform.js");
  const built = readdirSync(join(INFERENCE, "node_modules/onnxruntime-node/bin"), { recursive: true })
    .filter((path) => path.endsWith(".node"))
    .map((path) => path.split("/").slice(1, 3).join(" "));
  const { status, stderr } = node(["--import", AS_INTEL_MAC, check]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`It has: ${built.sort().join(", ")}.`)]);
  const asAlpine = "data:text/javascript,process.report.getReport=()=>({header:{}})";
  expect(node(["--import", asAlpine, check]).stderr).toContain("without glibc");
  expect(node([check]).status).toBe(0);
  expect(node(["--import", AS_INTEL_MAC, check], { CAPE_MODEL: "http://localhost:8080/v1" }).status).toBe(0);
});

it("has loadModel say so before it looks for the model", () => {
  const script = `import { loadModel } from "@cape-r/inference";
    await loadModel({ model: "./absent" }).catch(({ code, message }) => console.log(code, message));`;
  const { stdout } = node(["--import", AS_INTEL_MAC, "--input-type=module", "-e", script]);
  expect(stdout).toMatch(/^provider-missing ONNX Runtime does not load on darwin x64/);
});
