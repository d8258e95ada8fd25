import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { afterAll, beforeEach, expect, it, vi } from "vitest";
import { exportModel, loadModel } from "../src/index.js";
import { TINY, writeCheckpoint } from "./random-checkpoint.js";
import { splitGguf, writeGguf } from "./random-gguf.js";
import { useScratch } from "./scratch.js";

const scratch = useScratch();
const COMMIT = "c".repeat(40);
const sharded = writeCheckpoint(scratch(), TINY.llama, { shards: 2 });
const gguf = readFileSync(writeGguf(scratch("m.gguf"), TINY.llama));
const GGUF_DIGEST = createHash("sha256").update(gguf).digest("hex");
const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
const HEADER = 32 << 20;
/** So long that its header is fetched first. */
const large = (bytes: Buffer) => Buffer.concat([bytes], HEADER + 1e6);
const HYBRID = { ...TINY.qwen3_5, num_hidden_layers: 6 };
const inParts = (odd?: number) =>
  Object.fromEntries(
    splitGguf(dirname(scratch()), "tiny-Q4_K_M", HYBRID, 2, odd).map((file, i) => [
      `Q4_K_M/${basename(file)}`,
      i === 0 ? readFileSync(file) : large(readFileSync(file)),
    ]),
  );
const REPOSITORIES = {
  "owner/split": { "mmproj-F16.gguf": gguf, "tiny-q8_0.gguf": gguf, ...inParts() },
  "owner/odd-part": inParts(1),
  "owner/experts": {
    "m.gguf": large(readFileSync(writeGguf(scratch(), HYBRID, { metadata: { "general.architecture": "qwen35moe" } }))),
  },
  "owner/misshapen": {
    "m.gguf": large(readFileSync(writeGguf(scratch(), HYBRID, { metadata: { "qwen35.feed_forward_length": 32 } }))),
  },
  "owner/tiny": filesIn(sharded),
  "owner/mamba": filesIn(writeCheckpoint(scratch(), { ...TINY.llama, model_type: "mamba" })),
  "owner/bare": { "model.safetensors": gguf },
  "owner/single": { "tiny-f16.gguf": gguf },
  "owner/quants": {
    "tiny-q8_0.gguf": readFileSync(writeGguf(scratch("m.gguf"), TINY.qwen2)),
    "tiny-q4_k_m.gguf": gguf,
  },
  "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF": { "qwen2.5-coder-1.5b-instruct-q4_k_m.gguf": gguf },
};

let seen: { server: string; method: string; url: string; range?: string; authorization?: string }[];
let fault: {
  status?: number;
  first?: number[];
  storageBusy?: boolean;
  dropAfter?: number;
  stall?: boolean;
  corrupt?: boolean;
  ignoreRange?: boolean;
};

async function serve(name: string, answer) {
  const server = createServer((request, response) => {
    seen.push({ server: name, method: request.method, url: request.url, ...request.headers });
    const [, repository, file] = /([^/]+\/[^/]+)\/(?:resolve|revision)\/[^/]+\/?(.*)/.exec(request.url);
    answer(request, response, REPOSITORIES[repository], file);
  }).listen(0, "127.0.0.1");
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

// As on the real hub, weights are a redirect to another origin.
const storage = await serve("storage", (request, response, files, file) => {
  if (fault.storageBusy) return response.writeHead(429, { "retry-after": "3600" }).end();
  const [range, start = 0, last = Infinity] = (!fault.ignoreRange && /(\d+)-(\d+)?/.exec(request.headers.range)) || [];
  const body = fault.corrupt ? Buffer.alloc(files[file].length) : files[file].subarray(+start, +last + 1);
  response.writeHead(range ? 206 : 200, { "content-length": body.length });
  if (fault.dropAfter === undefined || fault.dropAfter >= body.length) response.end(body);
  else response.write(body.subarray(0, fault.dropAfter), () => fault.stall || setTimeout(() => response.destroy(), 20));
});

const hub = await serve("hub", (request, response, files, file) => {
  if (fault.first?.length) return response.writeHead(fault.first.shift(), { "retry-after": "1" }).end();
  if (request.headers.authorization === "Bearer expired") return response.writeHead(401).end();
  if (fault.status || !files || (file && !files[file])) return response.writeHead(fault.status ?? 404).end();
  if (!file)
    return response.end(
      JSON.stringify({ sha: COMMIT, siblings: Object.keys(files).map((rfilename) => ({ rfilename })) }),
    );
  const bytes = files[file];
  response.setHeader("x-repo-commit", COMMIT);
  if (/\.(gguf|safetensors)$/.test(file)) {
    const digest = createHash("sha256").update(bytes).digest("hex");
    return response
      .writeHead(302, {
        location: storage + request.url,
        "x-linked-etag": `"${digest}"`,
        "x-linked-size": bytes.length,
      })
      .end();
  }
  // A small file is a redirect within the hub.
  if (!request.url.startsWith("/api/")) return response.writeHead(307, { location: `/api${request.url}` }).end();
  const etag = `"${createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex")}"`;
  response.writeHead(200, { etag, "content-length": bytes.length }).end(bytes);
});

beforeEach(() => {
  [seen, fault] = [[], {}];
  vi.unstubAllEnvs();
  for (const name of ["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN", "CAPE_MODEL"])
    vi.stubEnv(name, "");
  vi.stubEnv("HF_ENDPOINT", hub);
  vi.stubEnv("HF_HOME", scratch("home"));
});

const cached = (...path: string[]) => join(process.env.HF_HOME, "hub", "models--owner--quants", ...path);
const ranges = () => seen.filter(({ server }) => server === "storage").map(({ range }) => range);

it.each(["owner/tiny", "owner/quants", "owner/single", "owner/quants/tiny-q4_k_m.gguf", `owner/tiny@${COMMIT}`])(
  "fetches %s once, and then needs no network",
  async (model) => {
    const first = await exportModel({ model });
    expect(first.layers).toBe(6);
    seen = [];
    expect(await exportModel({ model })).toEqual(first);
    expect(seen).toEqual([]);
  },
);

it("lays the cache out as the hub's own clients do, and shows progress", async () => {
  const progress = [];
  await exportModel({
    model: "owner/quants",
    onProgress: (event) => event.step === "download" && progress.push(event),
  });
  expect(readFileSync(cached("refs", "main"), "utf8")).toBe(COMMIT);
  expect(readlinkSync(cached("snapshots", COMMIT, "tiny-q4_k_m.gguf"))).toBe(`../../blobs/${GGUF_DIGEST}`);
  expect(readdirSync(cached("blobs"))).toEqual([GGUF_DIGEST]);
  expect(progress.at(-1)).toEqual({
    step: "download",
    name: "tiny-q4_k_m.gguf",
    done: gguf.length,
    total: gguf.length,
  });
});

it.each([false, true])("resumes when the connection drops or stalls (stalls: %s)", async (stall) => {
  vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "1");
  fault = { dropAfter: 300_000, stall };
  expect((await exportModel({ model: "owner/quants" })).digest).toBe(`sha256:${GGUF_DIGEST}`);
  expect(ranges()).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]\d*-$/)]);
});

it.each([false, true])("resumes an interrupted download (the server ignores ranges: %s)", async (ignoreRange) => {
  fault = { dropAfter: 1000, stall: true };
  const abort = new AbortController();
  await expect(
    exportModel({ model: "owner/quants", signal: abort.signal, onProgress: () => abort.abort() }),
  ).rejects.toMatchObject({ name: "AbortError" });
  [seen, fault] = [[], { ignoreRange }];
  expect((await exportModel({ model: "owner/quants" })).digest).toBe(`sha256:${GGUF_DIGEST}`);
  expect(ranges()).toEqual(["bytes=1000-"]);
});

it("discards bytes with the wrong digest", async () => {
  fault = { corrupt: true };
  await expect(exportModel({ model: "owner/quants" })).rejects.toMatchObject({ code: "digest-mismatch" });
  expect(readdirSync(cached("blobs"))).toEqual([]);
  expect(existsSync(cached("snapshots"))).toBe(false);
});

it("takes a bare name to mean the same file, whichever others are in the cache", async () => {
  await exportModel({ model: "owner/quants/tiny-q8_0.gguf" });
  expect((await exportModel({ model: "owner/quants" })).name).toBe("tiny-q4_k_m");
});

it.each([
  ["owner/mamba", /architecture "mamba"/],
  ["owner/bare", /lacks config.json and tokenizer.json/],
])("refuses %s before fetching its weights", async (model, message) => {
  await expect(exportModel({ model })).rejects.toThrow(message);
  expect(ranges()).toEqual([]);
});

it("fetches the parts of a split model, no byte of them twice, and later only one that has gone", async () => {
  const first = await exportModel({ model: "owner/split" });
  expect(first).toMatchObject({ name: "tiny-Q4_K_M", architecture: "qwen3_5", layers: 6 });
  expect(ranges()).toEqual([undefined, `bytes=0-${HEADER - 1}`, `bytes=${HEADER}-`]);
  const [one, two] = [1, 2].map((part) => `Q4_K_M/tiny-Q4_K_M-0000${part}-of-00002.gguf`);
  seen = [];
  for (const model of ["owner/split", `owner/split/${two}`]) expect(await exportModel({ model })).toEqual(first);
  expect(seen).toEqual([]);
  const link = cached("..", "models--owner--split", "snapshots", COMMIT, one);
  for (const file of [realpathSync(link), link]) rmSync(file);
  expect(await exportModel({ model: `owner/split/${two}` })).toEqual(first);
  expect(ranges()).toEqual([undefined]);
});

it.each([
  ["experts", false, /owner\/experts\/m.gguf has the architecture "qwen35moe"/],
  ["experts", true, /qwen35moe/],
  ["odd-part", false, /00002-of-00002.gguf stores .* in the quantisation Q2_K/],
])(
  "refuses %s from its header, and keeps none of it (the server ignores ranges: %s)",
  async (name, ignoreRange, why) => {
    fault = { ignoreRange };
    let most = 0;
    const onProgress = ({ done }) => (most = Math.max(most, done));
    await expect(exportModel({ model: `owner/${name}`, onProgress })).rejects.toMatchObject({
      code: "unsupported-model",
      message: expect.stringMatching(why),
    });
    expect([ranges().at(-1), most < HEADER + 5e5]).toEqual([`bytes=0-${HEADER - 1}`, true]);
    expect(String(readdirSync(cached("..", `models--owner--${name}`, "blobs")))).not.toContain("incomplete");
  },
);

it("refuses a file whose tensors do not fit its architecture, from its header", async () => {
  await expect(exportModel({ model: "owner/misshapen" })).rejects.toThrow(/of shape \[96,64\].*implies \[32,64\]/);
  expect(ranges()).toEqual([`bytes=0-${HEADER - 1}`]);
});

it("refuses a model that would not fit in memory from its header, and keeps what has come of it", async () => {
  const limit = vi.spyOn(process, "constrainedMemory").mockReturnValue(1e8);
  const refusal = await loadModel({ model: "owner/split" }).catch((error) => error);
  limit.mockRestore();
  expect([refusal.code, ranges().at(-1)]).toEqual(["not-enough-memory", `bytes=0-${HEADER - 1}`]);
  expect(String(readdirSync(cached("..", "models--owner--split", "blobs")))).toContain("incomplete");
});

it("notices weights that changed in the cache, and fetches them again once they are deleted", async () => {
  await exportModel({ model: "owner/quants" });
  writeFileSync(cached("blobs", GGUF_DIGEST), Buffer.from(gguf).fill(0, gguf.length - 64));
  await expect(exportModel({ model: "owner/quants" })).rejects.toThrow(`${cached("blobs", GGUF_DIGEST)} (tiny-q4_k_m`);
  rmSync(cached("blobs", GGUF_DIGEST));
  expect((await exportModel({ model: "owner/quants" })).digest).toBe(`sha256:${GGUF_DIGEST}`);
});

it("fetches a truncated file again once its name in the snapshot is deleted", async () => {
  const first = await exportModel({ model: "owner/tiny" });
  const file = cached("..", "models--owner--tiny", "snapshots", COMMIT, "tokenizer.json");
  truncateSync(file, 10);
  await expect(exportModel({ model: "owner/tiny" })).rejects.toThrow(`${file} is not valid JSON`);
  rmSync(file);
  expect(await exportModel({ model: "owner/tiny" })).toEqual(first);
});

it("leaves a file whole that another process finished while this one was suspended", async () => {
  const blob = cached("blobs", GGUF_DIGEST);
  const onProgress = ({ step }) => {
    if (step !== "download" || existsSync(blob)) return;
    writeFileSync(`${blob}.incomplete`, gguf);
    renameSync(`${blob}.incomplete`, blob);
  };
  expect((await exportModel({ model: "owner/quants", onProgress })).digest).toBe(`sha256:${GGUF_DIGEST}`);
});

it("says how to use a proxy that Node would pass over", async () => {
  fault = { status: 503 };
  vi.stubEnv("HTTPS_PROXY", storage);
  vi.stubEnv("NODE_USE_ENV_PROXY", "");
  await expect(exportModel({ model: "owner/quants" })).rejects.toThrow(/NODE_USE_ENV_PROXY=1/);
});

it("does not download a default model that is not the pinned one", async () => {
  await expect(exportModel()).rejects.toThrow(/not the pinned cc324af0/);
  expect(seen[0].url).toContain("/resolve/f86cb2c1fa58255f8052cc32aeede1b7482d4361/");
  expect(ranges()).toEqual([]);
});

it.each([
  [403, "download-refused", /refused owner\/quants \(HTTP 403\).*HF_TOKEN/],
  [404, "download-refused", /HTTP 404.*Check the name/],
  [503, "download-failed", /HTTP 503.*again/],
])("explains HTTP %i", async (status, code, message) => {
  fault = { status };
  await expect(exportModel({ model: "owner/quants" })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

it("tries again when the hub is busy at first", async () => {
  fault = { first: [429, 502] };
  expect((await exportModel({ model: "owner/single" })).layers).toBe(6);
});

it("heeds the wait that is asked for in a download too", async () => {
  fault = { storageBusy: true };
  await expect(exportModel({ model: "owner/single" })).rejects.toThrow(/HTTP 429.*wait of 3600 s/);
  expect(ranges()).toHaveLength(1);
});

it("rejects with the signal's reason if it is aborted while it waits", async () => {
  mkdirSync(cached("blobs", `${GGUF_DIGEST}.held`), { recursive: true });
  const abort = new AbortController();
  const watch = { signal: abort.signal, onProgress: () => abort.abort("enough") };
  await expect(exportModel({ model: "owner/quants", ...watch })).rejects.toBe("enough");
});

it("fetches a public model despite an expired token", async () => {
  vi.stubEnv("HF_TOKEN", "expired");
  expect((await exportModel({ model: "owner/single" })).layers).toBe(6);
});

it("honours HF_HUB_OFFLINE", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  await expect(exportModel({ model: "owner/tiny" })).rejects.toThrow(/HF_HUB_OFFLINE/);
  expect(seen).toEqual([]);
});

it("sends the token to the hub alone", async () => {
  vi.stubEnv("HF_TOKEN", "made-up");
  await exportModel({ model: "owner/quants" });
  expect(new Set(seen.map(({ server, authorization }) => `${server} ${authorization}`))).toEqual(
    new Set(["hub Bearer made-up", "storage undefined"]),
  );
});
