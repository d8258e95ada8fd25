// The way from a mission's trace to a gate that missions ask, on a tiny model.
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fitProbe, fixedRouter, probeGate } from "@cape-r/depth-router";
import { type MissionResult, readCases, runMission } from "@cape-r/executor";
import { type LoadedModel, loadModel } from "@cape-r/inference";
import { afterAll, beforeAll, expect, it } from "vitest";
import { cape } from "../packages/cli/test/cape.js";
import { never, project } from "../packages/executor/test/project.js";
import { TINY, writeCheckpoint } from "../packages/inference/test/random-checkpoint.js";
import { largestDifference, useScratch } from "../packages/inference/test/scratch.js";

const scratch = useScratch();
const checkpoint = writeCheckpoint(scratch(), { ...TINY.llama, num_hidden_layers: 4 });
const contract = {
  goal: "Fix `area`",
  criteria: "exit 1",
  forbid: ["SEARCH", "STATE_UPDATE"],
  limits: { transactions: 1 },
};
// The model chooses the action and its target. Random weights would take long to write nothing.
const make = (target) => async () => ({ edits: [[{ target, code: "export function area(" }]] });
const strategies = [{ name: "given", moves: ({ target }) => [{ key: "0", promise: 1, make: make(target) }] }];
const traces = scratch("traces");
const linesOf = (file: string) =>
  readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

const events = [];
const onEvent = (event) => events.push(event);
let model: LoadedModel;
let trace: string;
let result: MissionResult;
beforeAll(async () => {
  model = await loadModel({ model: checkpoint, threads: 1 });
  await model.calibrate();
  result = await runMission({ root: project(), contract, model, strategies, trace: traces, onEvent });
  trace = join(traces, readdirSync(traces)[0]);
});
afterAll(() => model.dispose());

it("keeps each call with its prompt, features and outcome, and the mission's ending", () => {
  const [first] = linesOf(join(trace, "calls.jsonl"));
  const verdict = events.find(({ type }) => type === "acted" || type === "rejected");
  expect(first).toMatchObject({
    kind: "generate",
    route: { level: "L2", features: { phase: "choose" } },
    reply: { text: expect.stringMatching(/^(READ|EDIT) /) },
    outcome: { action: verdict.action?.kind ?? "EDIT", ok: verdict.ok ?? false },
  });
  expect(JSON.stringify(first.request.grammar)).toMatch(/READ.*EDIT|EDIT.*READ/);
  expect(JSON.stringify(first.request.prompt)).toContain("Fix `area`");
  const summary = JSON.parse(readFileSync(join(trace, "mission.json"), "utf8"));
  expect(summary).toMatchObject({ format: 1, goal: contract.goal, status: result.status, usage: result.usage });
});

it("gives back each case with the states that the model had at the exits", async () => {
  const [{ request, reply }] = linesOf(join(trace, "calls.jsonl"));
  const choices = (await readCases(traces)).filter(({ call }) => call === 0);
  const { hidden } = await model.inspect({ prompt: request.prompt, prefix: reply.tokens, groups: [8, 12] });
  expect(choices.length).toBeGreaterThan(1);
  for (const { kind, position, L0, L1 } of choices) {
    expect(kind).toBe("choice");
    // Eight-bit weights round differently when a pass has another length.
    expect(largestDifference(L0.hidden, hidden[8][position - 1])).toBeLessThan(0.1);
    expect(largestDifference(L1.hidden, hidden[12][position - 1])).toBeLessThan(0.1);
  }
  expect(choices[0].L2.text).toBe(reply.text[0]);
  expect(await readCases(trace)).toEqual(await readCases(traces));
});

it("gives a case once, however often its mission was run", async () => {
  const twice = scratch("twice");
  for (const name of ["a", "b"]) cpSync(trace, join(twice, name), { recursive: true });
  const once = (await readCases(trace)).map((each) => ({ ...each, trace: "a" }));
  expect([once.length, await readCases(twice)]).toEqual([linesOf(join(trace, "cases.jsonl")).length, once]);
  const calls = join(twice, "b", "calls.jsonl");
  writeFileSync(calls, readFileSync(calls, "utf8").replaceAll("Fix `area`", "Mend `area`"));
  expect(await readCases(twice)).toHaveLength(2 * once.length);
});

function certifyProbe(cases) {
  const [probe, file] = [fitProbe(cases), scratch("probe.json")];
  writeFileSync(file, JSON.stringify(probe));
  // Random weights seldom agree with themselves, so only a bound this loose lets a gate open.
  const flags = ["--model", checkpoint, "--gate", file, "--risk", "0.999", "--json"];
  return { probe, ...cape(["model", "certify", traces, ...flags]) };
}

it("certifies no probe on the cases that it was fitted to", async () => {
  const { json } = certifyProbe(await readCases(traces));
  expect(json.error.message).toMatch(/fitted to every one of these cases/);
});

it("has later missions ask a gate that the command certified on it", async () => {
  const cases = await readCases(traces);
  const { probe, json } = certifyProbe(cases.slice(0, 1));
  expect(json.gates.reduce((sum, { trials }) => sum + trials, 0)).toBe(2 * (cases.length - 1));
  const { name, confidence } = probeGate(probe);
  expect(json.gates).toContainEqual(expect.objectContaining({ gate: name, kind: "choice", level: "L1", open: true }));

  const asked = [];
  const gate = { name, confidence: (prediction) => asked.push(prediction.kind) && confidence(prediction) };
  const gated = await loadModel({ model: checkpoint, threads: 1, gate });
  await runMission({ root: project(), contract, model: gated, strategies, router: fixedRouter("L1") });
  await gated.dispose();
  expect(asked).toContain("choice");
});

it.each([
  ["states.safetensors", (file: string) => truncateSync(file, 301), /states.safetensors.*cut short/],
  ["states.safetensors", (file: string) => truncateSync(file, 20), /states.safetensors.*cut short/],
  ["calls.jsonl", (file: string) => truncateSync(file, 20), /calls.jsonl.*line 1 is damaged/],
  ["cases.jsonl", (file: string) => appendFileSync(file, '{"call":0}'), /cases.jsonl.*line \d+ is damaged/],
  ["cases.jsonl", (file: string) => writeFileSync(file, ""), /0 cases and \d+ states/],
  ["mission.json", (file: string) => writeFileSync(file, '{ "format": 2 }'), /format 2/],
])("says what is wrong with its %s", async (name, spoil, message) => {
  const copy = scratch("copy");
  cpSync(trace, copy, { recursive: true });
  spoil(join(copy, name));
  await expect(readCases(copy)).rejects.toMatchObject({ code: "bad-trace", message: expect.stringMatching(message) });
});

it("refuses a folder that it cannot read or write, before any work", async () => {
  await expect(readCases(scratch("none"))).rejects.toThrow(/no trace in/);
  const root = project();
  const running = runMission({ root, contract, model: never, trace: join(root, "package.json", "traces") });
  await expect(running).rejects.toMatchObject({ code: "bad-trace" });
  expect(existsSync(join(root, ".cape-r"))).toBe(false);
});
