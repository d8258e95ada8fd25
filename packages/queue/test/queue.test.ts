import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unsetLimits } from "@cape-r/contract-ir";
import { formatDiff } from "@cape-r/edit-ir";
import { runMission } from "@cape-r/executor";
import { scriptedModel } from "@cape-r/executor/test";
import { checkReceipt } from "@cape-r/state-fabric";
import { Queue, Worker } from "bullmq";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { type MissionQueue, openQueue, type QueueOptions, startWorker } from "../src/index.js";
import { CONTRACT, commitAll, FIX, git, makeOrigin } from "./origin.js";
import { HAS_REDIS, type OwnRedis, startRedis } from "./redis.js";

const home = mkdtempSync(join(tmpdir(), "cape-queue-"));
const [repos, temporary] = [join(home, "repos"), join(home, "tmp")];
const origin = makeOrigin(repos);
const JOB = { ...origin, contract: CONTRACT };
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 60_000, interval: 20 });
// A zombie has ended too, and in a container nothing may reap it.
const isRunning = (pid: string) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

afterAll(() => rmSync(home, { recursive: true, force: true }));

describe.skipIf(!HAS_REDIS)("with redis-server", () => {
  let redis: OwnRedis, address: QueueOptions, queue: MissionQueue;
  let tests = 0;

  beforeAll(async () => {
    mkdirSync(temporary);
    redis = await startRedis();
    return redis.dispose;
  });
  beforeEach(async () => {
    vi.unstubAllEnvs();
    vi.stubEnv("TMPDIR", temporary);
    vi.stubEnv("CAPE_ISOLATION", "copy");
    address = { redis: redis.socket, queue: `test-${++tests}` };
    queue = await openQueue(address);
    return queue.close;
  });

  async function worker(options = {}) {
    const events = [];
    const defaults = { model: scriptedModel(FIX), allow: { repos: [repos] }, onEvent: (event) => events.push(event) };
    const started = await startWorker({ ...address, ...defaults, ...options });
    onTestFinished(started.stop);
    return { ...started, events };
  }

  /** A worker in a process of its own, which can be killed. Its set-up command says that it began, and hangs. */
  async function doomedWorker() {
    const mark = join(home, `mark-${tests}`);
    const setup = `test -e ${mark} || { echo $$ > ${mark}; exec sleep 600; }`;
    const options = { ...address, leaseSeconds: 1, allow: { repos: [repos], setup: [setup] } };
    const script = `const { startWorker } = await import(process.argv[1]); await startWorker({ ...${JSON.stringify(options)}, model: {} });`;
    const built = join(import.meta.dirname, "../dist/index.js");
    const child = spawn(process.execPath, ["--input-type=module", "-e", script, built], { stdio: "inherit" });
    onTestFinished(() => void child.kill("SIGKILL"));
    const { id } = await queue.submit({ ...JOB, setup });
    const pid = await until(() => existsSync(mark) && readFileSync(mark, "utf8").trim());
    return { child, id, pid, options };
  }

  it("gives a patch that applies and a receipt that checks, for the commit and not the branch's tip", async () => {
    const { repo, commit } = makeOrigin(repos);
    writeFileSync(join(repo, "shapes.js"), "// Moved on.\n");
    const tip = commitAll(repo);
    const { name } = await worker();
    const { state, result } = await queue.wait((await queue.submit({ repo, commit, contract: CONTRACT })).id);
    expect([state, result.status, result.worker, result.receipt.commit]).toEqual(["done", "complete", name, commit]);
    expect([git(repo, "rev-parse", "HEAD"), git(repo, "status", "--porcelain", "--ignored")]).toEqual([tip, ""]);

    git(repo, "checkout", "--quiet", commit);
    expect(await checkReceipt(repo, result.receipt, { formatDiff })).toMatchObject({ ok: true });
    execFileSync("git", ["apply"], { cwd: repo, input: result.patch });
    expect(readFileSync(join(repo, "shapes.js"), "utf8")).toBe(`${FIX}\n`);
  });

  it("runs a job once however often it is submitted, with a model that is loaded once", async () => {
    const submitted = await Promise.all([1, 2, 3, 4].map(() => queue.submit(JOB)));
    expect(submitted.filter(({ added }) => added)).toHaveLength(1);
    expect(await queue.counts()).toEqual({ queued: 1, running: 0, done: 0, error: 0 });
    const model = scriptedModel(FIX);
    const load = vi.fn(async () => model);
    await worker({ model: load });
    const [{ id }] = submitted;
    const first = await queue.wait(id);
    expect(await queue.submit(JOB)).toEqual({ id, added: false });
    expect([await queue.wait(id), first.runs, model.prompts.length]).toEqual([first, 1, 1]);

    await queue.remove(id);
    expect(await queue.submit(JOB)).toEqual({ id, added: true });
    await queue.wait(id);
    expect([model.prompts.length, load.mock.calls.length]).toEqual([2, 1]);
  });

  it("gives a mission that fails or has a question as a result, and does not try it again", async () => {
    await worker({ model: scriptedModel(FIX.replace("*", "-")) });
    const end = async (more) => queue.wait((await queue.submit({ ...JOB, contract: { ...CONTRACT, ...more } })).id);
    expect(await end({ limits: { repairs: 0 } })).toMatchObject({ runs: 1, result: { status: "failed", patch: "" } });
    expect(await end({ ambiguities: [{ question: "Metres?", blocking: true }] })).toMatchObject({
      result: { status: "waiting", reason: "Metres?" },
    });
  });

  it("sets the checkout up with only the variables that are allowed", async () => {
    vi.stubEnv("SHARED", "shared");
    vi.stubEnv("SECRET", "secret");
    const setup = 'mkdir made && echo "$SHARED/$SECRET" > made/seen';
    await worker({ allow: { repos: [repos], setup: [setup], env: ["SHARED"] } });
    const contract = { ...CONTRACT, criteria: [{ run: "cat made/seen && node shapes.test.js" }] };
    const { result } = await queue.wait((await queue.submit({ ...origin, setup, contract })).id);
    expect([result.status, result.evidence[0].output.trim(), result.receipt.uncommitted]).toEqual([
      "complete",
      "shared/",
      [],
    ]);
  });

  it("refuses what is not allowed before it runs anything, and takes the job again once it is", async () => {
    const mark = join(home, "ran");
    const job = { ...JOB, setup: `touch ${mark}` };
    const strict = await worker();
    const { id } = await queue.submit(job);
    expect(await queue.wait(id)).toMatchObject({ state: "error", runs: 1, error: { code: "not-allowed" } });
    const outside = await queue.submit({ ...JOB, ...makeOrigin(join(home, "elsewhere")) });
    expect((await queue.wait(outside.id)).error.message).toContain("--allow-repo");
    expect(existsSync(mark)).toBe(false);
    await strict.stop();

    await worker({ allow: { repos: [repos], setup: ["*"] } });
    expect(await queue.submit(job)).toEqual({ id, added: true });
    expect([(await queue.wait(id)).state, existsSync(mark)]).toEqual(["done", true]);
  });

  /** A worker, and the options of each mission that it has run. */
  async function watchedWorker(options = {}) {
    const run = vi.fn((given) => runMission(given));
    await worker({ ...options, run });
    return () => run.mock.calls.map(([given]) => given);
  }

  it("tells a mission its mode and which limits its job left unset, and loads the second model once", async () => {
    const escalate = vi.fn(async () => scriptedModel(FIX));
    const missions = await watchedWorker({ mode: "search", escalate });
    await queue.wait(
      (await queue.submit({ ...JOB, contract: { ...CONTRACT, limits: { repairs: 3, seconds: 60 } } })).id,
    );
    const [given] = missions();
    expect([given.mode, unsetLimits(given.contract)]).toEqual(["search", ["candidates", "transactions", "tokens"]]);
    expect(escalate).not.toHaveBeenCalled();
    expect(await given.escalate()).toBe(await given.escalate());
  });

  // These samples were saved by the version that first wrote each format, and every later one has to read them.
  describe.each([
    [1, []],
    [2, ["candidates", "transactions", "seconds", "tokens"]],
  ])("format %i", (format, unset) => {
    const sample = (name) =>
      JSON.parse(readFileSync(join(import.meta.dirname, `formats/${name}-${format}.json`), "utf8"));

    it("of a job is carried out", async () => {
      const raw = new Queue(address.queue, { connection: { path: redis.socket } });
      onTestFinished(() => raw.close());
      const [stored, jobId] = [sample("job"), `job-${"0".repeat(32)}`];
      await raw.add("mission", { ...stored, job: { ...stored.job, ...origin } }, { jobId });
      const missions = await watchedWorker();
      expect((await queue.wait(jobId)).result.status).toBe("complete");
      expect(unsetLimits(missions()[0].contract)).toEqual(unset);
    });

    it("of a result is read whole", async () => {
      const raw = new Worker(address.queue, async () => sample("result"), { connection: { path: redis.socket } });
      onTestFinished(() => raw.close());
      expect((await queue.wait((await queue.submit(JOB)).id)).result).toEqual(sample("result"));
    });
  });

  it("takes nothing in Redis on faith", async () => {
    const raw = new Queue(address.queue, { connection: { path: redis.socket } });
    onTestFinished(() => raw.close());
    const stored = [{ format: 3 }, "text", { format: 1, job: { ...JOB, commit: "--help" } }];
    const ids = stored.map((_, index) => `job-${String(index).repeat(32)}`);
    await raw.addBulk(stored.map((data, index) => ({ name: "mission", data, opts: { jobId: ids[index] } })));
    await worker();
    const ended = await Promise.all(ids.map((id) => queue.wait(id)));
    expect(ended.map(({ error }) => error.code)).toEqual(["newer-format", "bad-job", "bad-job"]);
  });

  it("tries a fetch or a set-up three times, and says why it gave up", async () => {
    const { events } = await worker({ allow: { repos: [repos], setup: ["*"] }, setupSeconds: 1 });
    const jobs = [{ commit: "0".repeat(40) }, { setup: "echo no such package >&2; exit 1" }, { setup: "sleep 600" }];
    const ended = await Promise.all(jobs.map(async (job) => queue.wait((await queue.submit({ ...JOB, ...job })).id)));
    expect(ended).toMatchObject([
      { runs: 3, error: { code: "fetch-failed", message: expect.stringContaining("is pushed") } },
      { runs: 3, error: { code: "setup-failed", message: expect.stringContaining("no such package") } },
      { runs: 3, error: { code: "setup-failed", message: expect.stringContaining("took over 1 seconds") } },
    ]);
    const errors = events.filter(({ type, id }) => type === "error" && id === ended[0].id);
    expect(errors.map(({ willRetry }) => willRetry)).toEqual([true, true, false]);
  });

  it("tries a job again when the model throws", async () => {
    const { events } = await worker({ model: scriptedModel(() => Promise.reject(new Error("No memory.")), FIX) });
    expect(await queue.wait((await queue.submit(JOB)).id)).toMatchObject({ runs: 2, result: { status: "complete" } });
    expect(events[1]).toMatchObject({ error: { code: "internal", message: "No memory." }, willRetry: true });
  });

  it("hands its job back when it is stopped", async () => {
    const hang = vi.fn(({ signal }) => once(signal, "abort").then(() => signal.throwIfAborted()));
    const first = await worker({ model: scriptedModel(hang) });
    const { id } = await queue.submit(JOB);
    await until(() => hang.mock.calls.length);
    await expect(queue.remove(id)).rejects.toMatchObject({ code: "job-running" });
    await expect(queue.wait(id, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    await first.stop();
    expect((await queue.status(id)).state).toBe("queued");
    await worker();
    expect(await queue.wait(id)).toMatchObject({ runs: 2, result: { status: "complete" } });
  });

  it("gives a killed worker's job to another, and leaves no process or checkout of it behind", async () => {
    const { child, id, pid, options } = await doomedWorker();
    child.kill("SIGKILL");
    await once(child, "exit");
    await until(() => !isRunning(pid));
    const heir = await worker({ ...options, leaseSeconds: 4 });
    expect(await queue.wait(id)).toMatchObject({ state: "done", result: { worker: heir.name } });
    await heir.stop();
    expect(readdirSync(temporary).filter((name) => name.startsWith("cape-r-worker-"))).toEqual([]);
  });

  it("keeps the one result when a frozen worker comes back", async () => {
    const { child, id, pid, options } = await doomedWorker();
    child.kill("SIGSTOP");
    const heir = await worker({ ...options, leaseSeconds: 4 });
    const done = await queue.wait(id);
    await heir.stop();
    child.kill("SIGCONT");
    // It finds that its lease is gone, and ends the set-up command. It takes the next job once it is rid of this one.
    await until(() => !isRunning(pid));
    await queue.wait((await queue.submit({ ...JOB, setup: "not allowed" })).id);
    expect([done.result.worker, await queue.status(id)]).toEqual([heir.name, done]);
  });

  it("rides out a crash of Redis in the middle of a job", async () => {
    const crash = vi.fn(async () => {
      await redis.kill();
      return FIX;
    });
    const { events } = await worker({ model: scriptedModel(crash, FIX) });
    const waiting = queue.wait((await queue.submit(JOB)).id);
    await until(() => crash.mock.calls.length && events.some(({ type }) => type === "warning"));
    const later = queue.submit({ ...JOB, contract: { ...CONTRACT, constraints: ["Be brief."] } });
    await redis.start();
    expect(await waiting).toMatchObject({ runs: 1, result: { status: "complete" } });
    expect(await queue.wait((await later).id)).toMatchObject({ runs: 1, state: "done" });
  });

  it("connects by URL, keeps the password out of errors, and warns of a Redis that could lose jobs", async () => {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    const settings = `--bind 127.0.0.1 --port ${port} --requirepass right`;
    onTestFinished((await startRedis(settings.split(" "))).dispose);

    const error = await openQueue({ redis: `redis://:hunter2@127.0.0.1:${port}` }).catch((error) => error);
    expect([error.code, error.message]).toEqual(["no-redis", expect.stringMatching(/^(?!.*hunter2).*WRONGPASS/)]);
    const { events } = await worker({ redis: `redis://:right@127.0.0.1:${port}/2` });
    expect(events.map(({ message }) => message).join()).toMatch(/appendonly yes/);
  });

  it("says what is wrong with an address, an option or an id", async () => {
    const codeOf = (work) => work.catch(({ code }) => code);
    expect(await codeOf(openQueue({ redis: join(home, "none.sock") }))).toBe("no-redis");
    for (const redis of ["", "queue", "redis://", undefined])
      expect(await codeOf(openQueue({ redis }))).toBe("bad-option");
    for (const options of [
      { queue: "a:b" },
      { allow: { repos: [] } },
      { allow: { repos: [repos], setup: "*" } },
      { leaseSeconds: 0 },
    ])
      expect(await codeOf(worker(options))).toBe("bad-option");
    for (const id of ["meta", `job-${"f".repeat(32)}`]) expect(await codeOf(queue.wait(id))).toBe("no-job");
  });

  it("does not start without the sandbox, unless it is told to", async () => {
    vi.stubEnv("CAPE_ISOLATION", "");
    vi.stubEnv("PATH", join(home, "bin"));
    mkdirSync(join(home, "bin"));
    execFileSync("/bin/sh", ["-c", `PATH=/usr/bin:/bin; ln -s "$(command -v mkfifo)" ${join(home, "bin")}`]);
    await expect(worker()).rejects.toMatchObject({ code: "no-sandbox" });
  });
});
