import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scriptedModel } from "@cape-r/executor/test";
import { startWorker } from "@cape-r/queue";
import { afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { TINY, writeCheckpoint } from "../../inference/test/random-checkpoint.js";
import { useScratch } from "../../inference/test/scratch.js";
import { CONTRACT, FIX, git, makeOrigin } from "../../queue/test/origin.js";
import { HAS_REDIS, startRedis } from "../../queue/test/redis.js";
import { BIN, cape } from "./cape.js";

const scratch = useScratch();
const HAS_SANDBOX = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;
const MISSION = [CONTRACT.goal, "--check", CONTRACT.criteria[0].run];

describe.skipIf(!HAS_REDIS)("with redis-server", () => {
  let env: Record<string, string>, origin: ReturnType<typeof makeOrigin>, cwd: string;
  beforeAll(async () => {
    const redis = await startRedis();
    env = { CAPE_REDIS: redis.socket, CAPE_ISOLATION: "copy" };
    origin = makeOrigin(scratch("repos"));
    cwd = scratch("clone");
    git(origin.repo, "clone", "--quiet", origin.repo, cwd);
    return redis.dispose;
  });
  afterEach(() => vi.unstubAllEnvs());

  it("submits a clone's commit once, and saves a patch and a receipt that verifies", async () => {
    const first = cape(["submit", ...MISSION], { cwd, env });
    const id = first.stdout.trim();
    const named = ["--remote", `file://${origin.repo}`, "--commit", origin.commit, "--json"];
    expect([first.status, cape(["submit", ...MISSION, ...named], { env }).json]).toEqual([
      0,
      { id, added: false, state: "queued", runs: 0 },
    ]);
    expect(cape(["job", id], { env })).toMatchObject({ status: 1, stdout: `${id} is queued.\n` });

    vi.stubEnv("CAPE_ISOLATION", "copy");
    const done = vi.fn();
    const onEvent = ({ type }) => type === "done" && done();
    const worker = await startWorker({
      redis: env.CAPE_REDIS,
      model: scriptedModel(FIX),
      allow: { repos: [origin.repo] },
      onEvent,
    });
    await vi.waitUntil(() => done.mock.calls.length, { timeout: 60_000 }).finally(worker.stop);

    const [patch, receipt] = [scratch("fix.patch"), scratch("receipt.json")];
    const shown = cape(["job", id, "--patch", patch, "--receipt", receipt], { env });
    expect(shown).toMatchObject({ status: 0, stdout: expect.stringMatching(/\+ {2}return w \* h;.*Ended complete/s) });
    expect(cape(["verify", receipt, "--json"], { cwd, env }).json.ok).toBe(true);
    git(cwd, "apply", patch);
    expect(readFileSync(join(cwd, "shapes.js"), "utf8")).toBe(`${FIX}\n`);

    const again = cape(["submit", ...MISSION, "--again", "--json"], { cwd, env });
    expect(again).toMatchObject({
      json: { id, added: true, state: "queued" },
      stderr: expect.stringContaining("uncommitted"),
    });
    expect(cape(["job", "--json"], { env }).json).toEqual({ queued: 1, running: 0, done: 0, error: 0 });
  });

  it("runs a worker on ONNX Runtime, with its router and with spans for a preloaded SDK, until it gets SIGTERM", async () => {
    // Random weights cannot fix anything, but they take the whole path.
    const model = writeCheckpoint(scratch("tiny"), {
      ...TINY.llama,
      num_hidden_layers: 1,
      max_position_embeddings: 4096,
    });
    const sdk = createRequire(join(import.meta.dirname, "../../telemetry/package.json")).resolve(
      "@opentelemetry/sdk-trace-node",
    );
    const [preload, contract] = [scratch("otel.cjs"), scratch("contract.json")];
    writeFileSync(
      preload,
      `const sdk = require(${JSON.stringify(sdk)});
      const print = ([span], done) => done({ code: 0 }, console.error(span.name, span.attributes["cape_r.job.id"]));
      new sdk.NodeTracerProvider({ spanProcessors: [new sdk.SimpleSpanProcessor({ export: print })] }).register();`,
    );
    writeFileSync(contract, JSON.stringify({ ...CONTRACT, limits: { transactions: 1, tokens: 1500 } }));
    const flags = ["--queue", "tiny", "--model", model, "--allow-repo", origin.repo, "--allow-setup", "true", "--json"];
    const router = scratch("router.mjs");
    writeFileSync(
      router,
      'export default { route: () => (console.error("routed"), { level: "L1", scratch: 0, reason: "" }) };',
    );
    const worker = spawn(process.execPath, ["--require", preload, BIN, "worker", ...flags, "--router", router], {
      env: { ...process.env, ...env, CAPE_ISOLATION: HAS_SANDBOX ? "" : "copy" },
    });
    onTestFinished(() => void worker.kill("SIGKILL"));
    const ending = Promise.all([once(worker, "exit"), text(worker.stdout), text(worker.stderr)]);

    const submit = (setup) =>
      cape(["submit", "--contract", contract, "--setup", setup, "--queue", "tiny", "--wait", "--json"], { cwd, env });
    const ran = submit("true");
    expect(ran).toMatchObject({ status: 1, json: { state: "done", result: { patch: "" } } });
    expect(submit("false")).toMatchObject({ status: 1, json: { error: { code: "not-allowed" } } });
    worker.kill("SIGTERM");
    const [[status], stdout, stderr] = await ending;
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { done: 1, errors: 1 }]);
    expect(stderr).toContain(`invoke_agent cape-r ${ran.json.id}`);
    expect(stderr).toMatch(/^routed$/m);
  });

  it.each([
    [["--commit", "nowhere"], 'no commit "nowhere"'],
    [["--remote", "upstream"], 'no remote "upstream"'],
    [["--repo", "below"], "top of its repository"],
    [["--redis", "queue"], "not the address of a Redis server"],
  ])("refuses to submit with %j", (flags, message) => {
    mkdirSync(join(cwd, "below"), { recursive: true });
    expect(cape(["submit", ...MISSION, ...flags], { cwd, env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
