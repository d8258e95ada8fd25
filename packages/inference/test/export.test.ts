import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { receiveError, sendError } from "../src/errors.js";
import { defaultPrecision, ensureExport } from "../src/export/export-model.js";
import { exportModel, loadModel } from "../src/index.js";
import { requireDisk, requireMemory } from "../src/resources.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { writeGguf } from "./random-gguf.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
const llama = (changes = {}, options = {}) => writeCheckpoint(scratch(), { ...TINY.llama, ...changes }, options);
const exportsInCache = () => readdirSync(join(process.env.CAPE_CACHE, "models"));

function rewrite(file: string, change: (text: string) => string | Buffer) {
  writeFileSync(file, change(readFileSync(file, "latin1")), "latin1");
  return dirname(file);
}

function cut(file: string, bytes: number) {
  truncateSync(file, statSync(file).size - bytes);
  return file;
}

beforeEach(() => {
  process.env.CAPE_CACHE = scratch("cache");
  vi.unstubAllEnvs();
});

it("writes an embedding, 16 groups and a head, with a versioned manifest", async () => {
  const info = await exportModel({ model: writeCheckpoint(scratch("tiny"), TINY.qwen2), precision: "int4" });
  expect(info).toMatchObject({ name: "tiny", architecture: "qwen2", layers: 28, precision: "int4", context: 1024 });
  expect(readdirSync(info.folder).filter((name) => name.endsWith(".onnx"))).toHaveLength(18);
  const manifest = JSON.parse(readFileSync(join(info.folder, "manifest.json"), "utf8"));
  expect(manifest.formatVersion).toBe(4);
  expect(manifest.groups.map(({ layers }) => layers)).toEqual([2, 2, 1, 2, 2, 2, 1, 2, 2, 2, 1, 2, 2, 2, 1, 2]);
});

it("exports once, and again only when the source has changed", async () => {
  const model = llama();
  const first = await exportModel({ model });
  const steps: string[] = [];
  expect(await exportModel({ model, onProgress: ({ step }) => steps.push(step) })).toEqual(first);
  expect(steps).toEqual([]);
  writeCheckpoint(model, { ...TINY.llama, rope_theta: 5e5 });
  expect((await exportModel({ model })).folder).not.toBe(first.folder);
});

it("exports once, whether or not the default precision is named", async () => {
  for (const order of [
    ["int8", undefined],
    [undefined, "int8"],
  ]) {
    process.env.CAPE_CACHE = scratch("cache");
    const model = llama();
    for (const precision of order) await exportModel({ model, precision });
    expect(exportsInCache()).toHaveLength(1);
  }
});

const INT7 = process.arch === "x64" ? "int7" : "int4";
it.each([
  [0.1e9, 8e9, 8e9, "cpu", "int8"],
  [1.5e9, 8e9, 4e9, "cpu", INT7],
  [1.5e9, 8e9, 4e9, "webgpu", "int4"],
  [14e9, 24e9, 20e9, "cpu", INT7],
  [14e9, 24e9, 15e9, "cpu", "int4"],
  [14e9, 16e9, 16e9, "cpu", "int4"],
  [27e9, 24e9, 24e9, "cpu", "compact"],
])(
  "gives %d weights, with %d bytes of which %d are free, on the %s, %s",
  (count, whole, available, provider, wanted) => {
    const tensors = new Map([["all", { shape: [count] }]]);
    expect(defaultPrecision({ tensors }, provider, { whole, available })).toBe(wanted);
  },
);

it("gives a GPU an int4 export of its own, and leaves the CPU's default alone", async () => {
  const model = llama({ num_hidden_layers: 2 });
  // A tensor that no graph uses makes it a large model, and takes no disk.
  const file = join(model, "model.safetensors");
  const bytes = readFileSync(file);
  const dataAt = 8 + Number(bytes.readBigUInt64LE());
  const data = bytes.subarray(dataAt);
  const unused = { dtype: "BF16", shape: [500e6], data_offsets: [data.length, data.length + 1e9] };
  const header = Buffer.from(
    JSON.stringify({ ...JSON.parse(bytes.toString("utf8", 8, dataAt)), "model.unused": unused }),
  );
  writeFileSync(file, Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer), header, data]));
  truncateSync(file, statSync(file).size + 1e9);

  const precisions = [];
  for (const provider of ["webgpu", "cpu", "webgpu"])
    precisions.push((await ensureExport({ model }, { provider })).manifest.precision);
  expect(precisions).toEqual(["int4", INT7, "int4"]);
  expect(exportsInCache()).toHaveLength(new Set(precisions).size);
});

it("runs a dual export as int4 where only that fits in memory", async () => {
  const model = llama({ num_hidden_layers: 4 });
  const scoresAt = async (precision) => {
    const loaded = await loadModel({ model, precision, threads: 1 });
    return (await loaded.score({ prompt: "Hello", continuation: "abcdefg" }).finally(() => loaded.dispose())).positions;
  };
  const [int4, dual] = [await scoresAt("int4"), await scoresAt("dual")];
  vi.spyOn(process, "constrainedMemory").mockReturnValueOnce(1e8);
  expect(await scoresAt("dual")).toEqual(int4);
  expect(dual).not.toEqual(int4);
});

it.each([
  ["a GGUF file, which names only one", () => writeGguf(scratch("m.gguf"), TINY.llama), [258, 256]],
  [
    "a multimodal config",
    () => writeCheckpoint(scratch(), { ...TINY.qwen3_5, num_hidden_layers: 4, eos_token_id: 256 }),
    [256],
  ],
])("finds the tokens that end a reply in %s", async (_, model, endTokens) => {
  const { folder } = await exportModel({ model: model() });
  expect(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"))).toMatchObject({ endTokens });
});

it("takes a model from CAPE_MODEL, by its folder, or by a file in it", async () => {
  const [folder, gguf] = [llama(), writeGguf(scratch("m.gguf"), TINY.llama)];
  vi.stubEnv("CAPE_MODEL", folder);
  expect(await exportModel({ model: join(folder, "model.safetensors") })).toEqual(await exportModel());
  expect(await exportModel({ model: dirname(gguf) })).toEqual(await exportModel({ model: gguf }));
});

it("runs an export that was moved away from its source and its cache", async () => {
  const model = llama();
  const moved = scratch("moved");
  cpSync((await exportModel({ model })).folder, moved, { recursive: true });
  for (const folder of [model, process.env.CAPE_CACHE]) rmSync(folder, { recursive: true });
  const loaded = await loadModel({ model: moved });
  expect((await loaded.generate({ prompt: "Hi", maxTokens: 2 })).outputTokens).toBe(2);
  await loaded.dispose();
});

it.each([
  ["a byte-order mark and CRLF", (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("reads a config saved with %s", async (_, save) => {
  expect((await exportModel({ model: rewrite(join(llama(), "config.json"), save) })).layers).toBe(6);
});

describe("explains", () => {
  const gguf = (options: object) => writeGguf(scratch("m.gguf"), TINY.qwen2, options);
  const without = (folder: string, name: string) => {
    rmSync(join(folder, name));
    return folder;
  };
  it.each([
    [
      "truncated safetensors",
      () => cut(join(llama(), "model.safetensors"), 9),
      "damaged-model",
      /truncated: it has \d+ of/,
    ],
    ["a truncated GGUF", () => cut(gguf({}), 4000), "damaged-model", /truncated: it has \d+ of/],
    [
      "a missing shard",
      () => without(llama({}, { shards: 2 }), "model-00002-of-00002.safetensors"),
      "model-not-found",
      /lacks model-00002/,
    ],
    ["a missing tokenizer", () => without(llama(), "tokenizer.json"), "model-not-found", /lacks tokenizer.json/],
    [
      "a Git LFS pointer",
      () => rewrite(join(llama(), "model.safetensors"), () => "version https://git-lfs.github.com/spec/v1\n"),
      "damaged-model",
      /git lfs pull/,
    ],
    [
      "an unknown architecture",
      () => llama({ model_type: "mamba" }),
      "unsupported-model",
      /"mamba".*qwen2, qwen3, qwen3_5, llama/,
    ],
    [
      "the same in a GGUF",
      () => gguf({ metadata: { "general.architecture": "gemma" } }),
      "unsupported-model",
      /"gemma"/,
    ],
    ["an unknown quantisation", () => gguf({ matrixType: 10 }), "unsupported-model", /Q2_K.*Q4_K/],
    [
      "quantised safetensors",
      () => llama({ quantization_config: { quant_method: "awq" } }),
      "unsupported-model",
      /awq/,
    ],
    ["scaled positions", () => llama({ rope_scaling: { rope_type: "yarn" } }), "unsupported-model", /yarn/],
    [
      "a config for other weights",
      () => rewrite(join(llama(), "config.json"), (text) => text.replace(": 96", ": 128")),
      "damaged-model",
      /gate_proj.*\[96,64\].*\[128,64\]/,
    ],
    [
      "a config that is not JSON",
      () => rewrite(join(llama(), "config.json"), (text) => text.slice(0, 40)),
      "damaged-model",
      /config.json is not valid JSON/,
    ],
    [
      "weights that are not numbers",
      () => rewrite(join(llama(), "model.safetensors"), (text) => `${text.slice(0, -4)}\xff\xff\xff\xff`),
      "damaged-model",
      /not finite/,
    ],
    ["a file of another kind", () => import.meta.filename, "unsupported-model", /not a GGUF file/],
    ["a mistyped path", () => "models/qwen.gguf", "model-not-found", /no model at .*qwen.gguf/],
  ])("%s", async (_, model, code, message) => {
    await expect(exportModel({ model: model() })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  it("too little disk or memory, with both amounts", async () => {
    await expect(requireDisk(dirname(scratch()), 9e15, "This")).rejects.toThrow(
      /needs 9000000.0 GB in .* which has .* free/,
    );
    expect(() => requireMemory(9e15, "This")).toThrow(/needs about 9000000.0 GB of memory, and .* is available/);
  });

  it("too little memory before it spends time on an export", async () => {
    const limit = vi.spyOn(process, "constrainedMemory").mockReturnValue(1e8);
    const refusal = await loadModel({ model: llama() }).catch((error) => error);
    limit.mockRestore();
    expect(refusal.code).toBe("not-enough-memory");
    expect(existsSync(join(process.env.CAPE_CACHE, "models"))).toBe(false);
  });

  it("a cache folder that cannot be made", async () => {
    process.env.CAPE_CACHE = join(import.meta.filename, "cache");
    await expect(exportModel({ model: llama() })).rejects.toMatchObject({ code: "file-access" });
  });

  it("a cache folder that is a link to itself", async () => {
    symlinkSync(process.env.CAPE_CACHE, process.env.CAPE_CACHE);
    await expect(exportModel({ model: llama() })).rejects.toMatchObject({ code: "file-access" });
  });

  it("an allocation that fails in a worker", () => {
    const error = receiveError(sendError(new RangeError("Array buffer allocation failed")));
    expect(error).toMatchObject({ code: "not-enough-memory" });
  });

  it("an export of a newer format, or a damaged one", async () => {
    const { folder } = await exportModel({ model: llama() });
    cut(join(folder, "group-04.onnx.data"), 1);
    await expect(loadModel({ model: folder })).rejects.toThrow(/bytes of group-04.onnx.data/);
    rewrite(join(folder, "manifest.json"), (text) => text.replace('"formatVersion": 4', '"formatVersion": 5'));
    await expect(loadModel({ model: folder })).rejects.toMatchObject({ code: "newer-format" });
  });
});

describe("never leaves half a model", () => {
  it("when it is aborted", async () => {
    const abort = new AbortController();
    const onProgress = ({ step }) => step === "export" && abort.abort();
    await expect(exportModel({ model: llama(), signal: abort.signal, onProgress })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(exportsInCache()).toEqual([]);
  });

  it("when it is killed, and the next export clears up", async () => {
    const model = llama();
    const script = `import { exportModel } from "@cape-r/inference";
      await exportModel({ model: process.argv[1], onProgress: ({ step }) => step === "export" && process.kill(process.pid, "SIGKILL") });`;
    await once(
      spawn(process.execPath, ["--input-type=module", "-e", script, model], { cwd: import.meta.dirname }),
      "exit",
    );
    const [partial, lock] = exportsInCache();
    expect([partial, lock]).toEqual([expect.stringMatching(/^\..*\.partial-/), expect.stringMatching(/\.held$/)]);

    utimesSync(join(process.env.CAPE_CACHE, "models", lock), 0, 0);
    const { folder } = await exportModel({ model });
    expect(exportsInCache().map((name) => join(dirname(folder), name))).toEqual([folder]);
  });

  it("when several export at once, and only one does the work", async () => {
    const model = llama();
    const workers = new Set<number>();
    const run = (id: number) => exportModel({ model, onProgress: ({ step }) => step === "export" && workers.add(id) });
    const results = await Promise.all([1, 2, 3].map(run));
    expect([workers.size, new Set(results.map(({ folder }) => folder)).size, exportsInCache().length]).toEqual([
      1, 1, 1,
    ]);
  });

  it("when another process took its lock and cleared its files away", async () => {
    let cleared = false;
    const onProgress = ({ step }) => {
      if (step !== "export" || cleared) return;
      cleared = true;
      const models = join(process.env.CAPE_CACHE, "models");
      for (const name of exportsInCache()) rmSync(join(models, name), { recursive: true });
    };
    expect((await exportModel({ model: llama(), onProgress })).layers).toBe(6);
    expect([cleared, exportsInCache().length]).toEqual([true, 1]);
  });

  it("when the cached one was damaged", async () => {
    const model = llama();
    const file = join((await exportModel({ model })).folder, "head.onnx.data");
    const whole = readFileSync(file);
    cut(file, 100);
    await exportModel({ model });
    expect(readFileSync(file).equals(whole)).toBe(true);
  });
});

it("gives the precision that is asked for, though the default's folder holds another", async () => {
  const model = writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: 1, rms_norm_eps: 3e-5 });
  const { folder } = await exportModel({ model, precision: "fp32" });
  renameSync(folder, folder.replace("-fp32-", "-default-"));
  expect((await exportModel({ model, precision: "int8" })).precision).toBe("int8");
});
