import { once } from "node:events";
import fs from "node:fs";
import { formatDiff } from "@cape-r/edit-ir";
import { runMission } from "@cape-r/executor";
import { scriptedModel } from "@cape-r/executor/test";
import { checkReceipt, openFabric, parseReceipt } from "@cape-r/state-fabric";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, vi } from "vitest";
import { AREA, contents, create, FIX, ops, project, replace } from "../../validator/test/project.js";
import { createMcpServer } from "../src/index.js";
import { connect } from "./client.js";

const BUGGY = "export function area(w, h) {\n  return w + h;\n}\n";
const FIXED = BUGGY.replace("w + h", "w * h");
const TESTS = "node test/area.test.js";
const CEILING = { goal: "Look after the shapes.", scope: { write: ["src/**"], hide: [".env"] }, tools: { TESTS } };
const MISSION = { goal: "Fix `area` in src/area.js", contract: { criteria: [{ run: TESTS }] } };
const ABOVE = { error: { code: "above-ceiling" } };

async function setUp(ceiling = {}, model = scriptedModel(FIXED)) {
  const root = project({ ...AREA, "src/area.js": BUGGY, ".env": "KEY=hunter2222\n" });
  const load = vi.fn(async () => model);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ root, ceiling: { ...CEILING, ...ceiling }, model: load }).connect(far);
  return { root, load, read: () => contents(root)["src/area.js"], ...(await connect(near)) };
}

it("describes its tools and its ceiling, without a model or a record", async () => {
  const { root, tools, call, load } = await setUp();
  expect(tools.filter(({ outputSchema }) => outputSchema).map(({ name }) => name)).toEqual(
    "validate apply run_mission answer resume status undo start_mission start_resume poll cancel".split(" "),
  );
  expect(tools[0].inputSchema.properties.contract.properties.scope.properties).toHaveProperty("write");
  expect(await call("status")).toMatchObject({ root, ceiling: CEILING, missions: [] });
  expect(await call("undo")).toMatchObject({ error: { code: "nothing-to-undo" } });
  expect(await call("resume", { id: "x" })).toMatchObject({ error: { code: "no-mission" } });
  expect(load).not.toHaveBeenCalled();
  expect(fs.existsSync(`${root}/.cape-r`)).toBe(false);
});

it("validates, applies and undoes an edit", async () => {
  const { call, read, load } = await setUp({ criteria: [TESTS] });
  const wrong = await call("validate", { edit: ops(create("src/a.js")) });
  expect(wrong).toMatchObject({ ok: false, reasons: [{ code: "check-failed" }] });
  const { diff } = await call("validate", { edit: FIX });
  expect(read()).toBe(BUGGY);
  const { id, receipt } = await call("apply", { edit: diff });
  expect(read()).toBe(FIXED);
  expect((await call("status")).missions).toMatchObject([{ id, kind: "apply", tree: "written", receipt }]);
  expect(await call("undo")).toEqual({ id, files: ["src/area.js"] });
  expect(read()).toBe(BUGGY);
  expect(load).not.toHaveBeenCalled();
});

describe("a job", () => {
  /** A model that writes nothing until `release` is called, or its call is aborted. */
  function held() {
    const model = scriptedModel(FIXED);
    const gate = new EventTarget();
    const released = once(gate, "release");
    const generate = async (request) => {
      await Promise.race([released, once(request.signal, "abort")]);
      request.signal.throwIfAborted();
      return model.generate(request);
    };
    return { model: { ...model, generate }, release: () => gate.dispatchEvent(new Event("release")) };
  }
  const untilStarted = (call, job) =>
    vi.waitUntil(async () => (await call("poll", { job, waitSeconds: 0.05 })).id, { timeout: 60_000 });

  it("outlives the call that starts it and a poll that times out, and then gives the mission's result", async () => {
    const { model, release } = held();
    const { call, read } = await setUp({}, model);
    const { job, running } = await call("start_mission", MISSION);
    const id = await untilStarted(call, job);
    await expect(call("poll", { job }, { timeout: 20 })).rejects.toThrow(/timed out/i);
    expect([running, await call("poll", { job, waitSeconds: 0 })]).toMatchObject([true, { running: true, id }]);
    release();
    const ended = await call("poll", { job });
    expect(ended).toMatchObject({ running: false, result: { id, status: "complete", written: true } });
    expect([read(), await call("poll", { job, waitSeconds: 0 })]).toEqual([FIXED, ended]);
  });

  it("can be cancelled, with the tree as it was, and resumed as another", async () => {
    const { model, release } = held();
    const { call, read } = await setUp({}, model);
    const { job } = await call("start_mission", MISSION);
    const id = await untilStarted(call, job);
    expect([(await call("cancel", { job })).running, read()]).toEqual([false, BUGGY]);
    expect(await call("poll", { job })).toMatchObject({ error: { code: "cancelled" } });
    release();
    const next = await call("start_resume", { id });
    expect((await call("poll", { job: next.job })).result).toMatchObject({ id, status: "complete" });
  });

  it("is refused at once if it is above the ceiling, and an unknown one is named", async () => {
    const { call } = await setUp();
    expect(await call("start_mission", { ...MISSION, contract: { criteria: [{ run: "true" }] } })).toMatchObject(ABOVE);
    expect(await call("poll", { job: "x" })).toMatchObject({ error: { code: "no-job" } });
  });
});

describe("a mission", () => {
  it("reports progress, ends with a receipt that fits the tree, and shares the model with the next", async () => {
    const { root, call, read, load } = await setUp();
    const steps = [];
    const result = await call("run_mission", MISSION, { onprogress: (step) => steps.push(step) });
    expect(result).toMatchObject({ status: "complete", written: true, evidence: [{ outcome: "passed" }] });
    expect(read()).toBe(FIXED);
    expect(steps.map(({ progress }) => progress)).toEqual(steps.map((_, index) => index + 1));
    expect(steps.map(({ message }) => message).join()).toMatch(/has started.*Running check.*accepted/);
    const receipt = parseReceipt(fs.readFileSync(result.receipt));
    expect((await checkReceipt(root, receipt, { contract: result.contract, formatDiff })).ok).toBe(true);

    await call("undo", { id: result.id });
    expect((await call("run_mission", MISSION)).status).toBe("complete");
    expect(load).toHaveBeenCalledOnce();
  });

  it("passes on a warning about its proof", async () => {
    const { call } = await setUp({}, scriptedModel(BUGGY.replace("w + h", "w === 5 ? 10 : w + h")));
    expect((await call("run_mission", MISSION)).warnings).toContainEqual(expect.stringContaining("own literals"));
  });

  it("waits for an answer", async () => {
    const { call, load } = await setUp({ ambiguities: [{ question: "In metres?", blocking: true }] });
    const { id, ...waiting } = await call("run_mission", MISSION);
    expect(waiting).toMatchObject({ status: "waiting", reason: "In metres?" });
    expect(load).not.toHaveBeenCalled();
    expect(await call("answer", { id, answer: "Yes." })).toMatchObject({ id, status: "complete" });
  });

  const TO_HIDE =
    'Which files or folders are meant by "x"? They will not be read or written. Give their paths, or "none".';

  it("refuses an answer that would hide a test from the operator's criterion, and goes on waiting", async () => {
    const { call } = await setUp({ criteria: [TESTS], ambiguities: [{ question: TO_HIDE, blocking: true }] });
    const { id } = await call("run_mission", MISSION);
    expect(await call("answer", { id, answer: "test/area.test.js" })).toMatchObject(ABOVE);
    expect((await call("status")).missions).toMatchObject([{ id, status: "waiting" }]);
    expect(await call("answer", { id, answer: "none" })).toMatchObject({
      status: "complete",
      contract: { version: 2, ambiguities: [] },
    });
    expect(await call("undo")).toEqual({ id, files: ["src/area.js"] });
  });

  it("holds a mission to what its goal rules out, and warns of what it cannot", async () => {
    const { call, read } = await setUp();
    const goal = "Make the tests pass without touching src/area.js. Do not make it slower.";
    expect(await call("run_mission", { ...MISSION, goal })).toMatchObject({
      written: false,
      contract: { scope: { deny: [expect.stringContaining("src/area.js")] } },
      warnings: expect.arrayContaining([expect.stringContaining("slower")]),
    });
    expect(read()).toBe(BUGGY);
  });

  it("stops when it is cancelled, with the tree unchanged, and can be resumed", async () => {
    const cancel = new AbortController();
    const slow = async ({ signal }) => {
      if (cancel.signal.aborted) return FIXED;
      setImmediate(() => cancel.abort());
      await once(signal, "abort");
      throw signal.reason;
    };
    const { call, read } = await setUp({}, scriptedModel(slow));
    await expect(call("run_mission", MISSION, { signal: cancel.signal })).rejects.toThrow();
    await expect.poll(async () => (await call("status")).missions[0].status, { timeout: 20_000 }).toBe("interrupted");
    expect(read()).toBe(BUGGY);
    const [{ id }] = (await call("status")).missions;
    expect(await call("resume", { id })).toMatchObject({ id, status: "complete" });
  });

  it("explains a model that fails to load, and loads it again for the next", async () => {
    const { call, load } = await setUp();
    load.mockRejectedValueOnce(new Error("The disk is full."));
    expect(await call("run_mission", MISSION)).toMatchObject({ error: { message: "The disk is full." } });
    expect((await call("run_mission", MISSION)).status).toBe("complete");
  });

  it("with no criterion is told which commands it may have", async () => {
    const { error } = await (await setUp()).call("run_mission", { goal: "Fix it." });
    expect(error).toMatchObject({ code: "no-criteria", message: expect.stringContaining(TESTS) });
  });
});

describe("the ceiling", () => {
  it.for(["validate", "apply", "run_mission"])("cannot be widened through %s", async (name) => {
    const { root, call, load } = await setUp();
    const before = contents(root);
    const args = name === "run_mission" ? MISSION : { edit: FIX };
    for (const contract of [{ scope: { write: ["**"] } }, { criteria: ["touch ran"] }, { sandbox: { network: true } }])
      expect(await call(name, { ...args, contract })).toMatchObject(ABOVE);
    expect((await call(name, { ...args, root: `${root}/..` })).error.message).toMatch(/root/);
    expect(await call(name, { ...args, contract: { scop: {} } })).toMatchObject({
      error: { code: "invalid-contract" },
    });
    expect(contents(root)).toEqual(before);
    expect(load).not.toHaveBeenCalled();
  });

  it("holds when a call says nothing, and can be narrowed", async () => {
    const { call } = await setUp();
    const refused = { ok: false, reasons: [{ code: "out-of-scope" }] };
    for (const edit of [ops(create("a.txt")), ops(create("../a.txt")), ops(replace(".env", "K", "L"))])
      expect(await call("apply", { edit })).toMatchObject(refused);
    expect(await call("apply", { edit: FIX, contract: { scope: { write: ["src/b.js"] } } })).toMatchObject(refused);
  });

  it("lets a step on the way past a client's criteria, and not past the operator's", async () => {
    const step = { edit: ops(create("src/a.js")), contract: MISSION.contract, partial: true };
    expect((await (await setUp()).call("apply", step)).ok).toBe(true);
    const { call } = await setUp({ criteria: [TESTS] });
    expect((await call("validate", step)).ok).toBe(true);
    expect(await call("apply", step)).toMatchObject(ABOVE);
  });

  it("holds a mission that left its limits to the mode to those that the operator sets", async () => {
    const { root, call } = await setUp({ limits: { tokens: 20_000 } });
    const ambiguities = [{ question: "Sure?", blocking: true }];
    const contract = { ...CEILING, goal: MISSION.goal, criteria: [TESTS], ambiguities };
    const { id } = await runMission({ root, model: scriptedModel(FIXED), contract });
    expect(await call("answer", { id, answer: "Yes." })).toMatchObject({ status: "complete" });
    const fabric = await openFabric(root);
    expect(fabric.mission().state.unsetLimits).toEqual(["repairs", "candidates", "transactions", "seconds"]);
    fabric.close();
  });

  it("keeps clients from missions that were begun outside it", async () => {
    const { root, call, read } = await setUp();
    const begin = (more) =>
      runMission({ root, model: scriptedModel(FIXED), contract: { goal: MISSION.goal, criteria: [TESTS], ...more } });
    const waiting = await begin({ ambiguities: [{ question: "Sure?", blocking: true }] });
    const done = await begin({});
    expect(await call("answer", { id: waiting.id, answer: "Yes." })).toMatchObject(ABOVE);
    expect(await call("resume", { id: waiting.id })).toMatchObject(ABOVE);
    expect(await call("status", { id: done.id })).toMatchObject(ABOVE);
    expect(await call("undo", { id: done.id })).toMatchObject(ABOVE);
    expect(await call("undo")).toMatchObject(ABOVE);
    expect((await call("status")).missions).toEqual([]);
    expect(read()).toBe(FIXED);
  });
});
