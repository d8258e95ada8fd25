import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resumeMission, runMission } from "@cape-r/executor";
import { scriptedModel } from "@cape-r/executor/test";
import { SpanStatusCode, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { traceMission } from "../src/index.js";

function collector() {
  const exporter = new InMemorySpanExporter();
  return { exporter, provider: new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }) };
}

const { exporter, provider } = collector();
provider.register();
beforeEach(() => exporter.reset());
const spans = (name: string) => exporter.getFinishedSpans().filter((span) => span.name === name);

const area = (operator: string) => `function area(w, h) {\n  return w ${operator} h;\n}`;
const contract = { goal: "Fix `area`, secretly", criteria: [{ id: "tests", run: "node shapes.test.js" }] };

function project() {
  const root = mkdtempSync(join(tmpdir(), "cape-telemetry-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, "shapes.js"), `${area("+")}\nmodule.exports = { area };\n`);
  writeFileSync(join(root, "shapes.test.js"), 'require("node:assert").equal(require("./shapes.js").area(5, 2), 10);\n');
  return root;
}

it("traces a mission, its model and its checks under the caller's span, and says nothing of their content", async () => {
  const model = { ...scriptedModel(area("-"), area("*")), info: { name: "tiny" } };
  const seen = [];
  const options = { root: project(), contract, model: async () => model, onEvent: ({ type }) => seen.push(type) };
  const result = await trace
    .getTracer("test")
    .startActiveSpan("caller", (span) =>
      traceMission(runMission, options, { attributes: { "team.job": "7" } }).finally(() => span.end()),
    );
  expect([result.status, seen.at(0), seen.at(-1)]).toEqual(["complete", "started", "written"]);

  const [[caller], [mission], chats, checks] = ["caller", "invoke_agent cape-r", "chat tiny", "execute_tool tests"].map(
    spans,
  );
  expect(mission.parentSpanContext.spanId).toBe(caller.spanContext().spanId);
  const parents = [...chats, ...checks, ...spans("load_model")].map((span) => span.parentSpanContext.spanId);
  expect([...new Set(parents), spans("load_model").length]).toEqual([mission.spanContext().spanId, 1]);
  const shared = { "gen_ai.provider.name": "cape-r", "gen_ai.request.model": "tiny", "team.job": "7" };
  expect(mission.attributes).toMatchObject({
    ...shared,
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": "cape-r",
    "gen_ai.usage.input_tokens": 200,
    "cape_r.mission.id": result.id,
    "cape_r.mission.status": "complete",
  });
  expect(chats.at(-1).attributes).toMatchObject({
    ...shared,
    "gen_ai.operation.name": "chat",
    "gen_ai.request.max_tokens": expect.any(Number),
    "gen_ai.response.finish_reasons": ["stop"],
    "cape_r.level": expect.stringMatching(/^L[012]$/),
  });
  const sum = (name) => chats.reduce((total, { attributes }) => total + attributes[`gen_ai.usage.${name}`], 0);
  const { promptTokens, cachedTokens, outputTokens } = result.usage;
  expect(["input_tokens", "cache_read.input_tokens", "output_tokens"].map(sum)).toEqual([
    promptTokens,
    cachedTokens,
    outputTokens,
  ]);
  expect(
    checks.map(({ attributes }) => `${attributes["cape_r.check.on"]} ${attributes["cape_r.check.outcome"]}`),
  ).toEqual(["baseline failed", "candidate failed", ...Array(5).fill("candidate passed")]);
  expect(mission.events.map(({ name }) => name)).toEqual(["cape_r.rejected", "cape_r.committed", "cape_r.written"]);

  const all = exporter.getFinishedSpans();
  expect(all.filter(({ status }) => status.code === SpanStatusCode.ERROR)).toEqual([]);
  expect(JSON.stringify(all.map((span) => [span.name, span.attributes, span.events]))).not.toMatch(
    /secretly|shapes|area/,
  );
});

it("marks a model's error and passes it on, then traces the resumed mission", async () => {
  const root = project();
  const broken = Object.assign(new Error("no memory"), { code: "out-of-memory" });
  const model = { generate: () => Promise.reject(broken) };
  await expect(traceMission(runMission, { root, contract, model })).rejects.toBe(broken);
  for (const [span] of [spans("chat"), spans("invoke_agent cape-r")])
    expect([span.status.code, span.attributes["error.type"]]).toEqual([SpanStatusCode.ERROR, "out-of-memory"]);

  await traceMission(resumeMission, { root, model: scriptedModel(area("*")) });
  expect(spans("invoke_agent cape-r")[1].attributes).toMatchObject({
    "cape_r.mission.resumed": true,
    "cape_r.mission.written": true,
  });
});

it("ends the span of a check that is interrupted, and loads no model that the mission does not need", async () => {
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "check-started" && stop.abort();
  const options = { root: project(), contract, model: () => expect.unreachable(), onEvent, signal: stop.signal };
  await expect(traceMission(runMission, options)).rejects.toMatchObject({ name: "AbortError" });
  expect(exporter.getFinishedSpans().map(({ name, status }) => [name, status.code])).toEqual([
    ["execute_tool tests", SpanStatusCode.ERROR],
    ["invoke_agent cape-r", SpanStatusCode.ERROR],
  ]);
});

it("lets all else of a model show through, ignores unknown events, and uses the provider that it is given", async () => {
  const usage = { promptTokens: 3, cachedTokens: 1, outputTokens: 2, scratchTokens: 1 };
  class Private {
    #calls = 0;
    thinks = true;
    generate = async () => ({ ...usage, text: "", finish: "length" });
    get calls() {
      return this.#calls;
    }
    async score() {
      return { ...usage, positions: [++this.#calls] };
    }
    stats() {
      return this.#calls;
    }
  }
  const own = collector();
  const run = async ({ model, onEvent }) => {
    onEvent({ type: "from-the-future" });
    onEvent({ type: "acted", action: { kind: "READ", path: "shapes.js" }, ok: true, result: "code" });
    expect((await model.score({})).positions).toEqual([1]);
    expect([model.thinks, model.calls, model.stats(), model.choose, "choose" in model, "score" in model]).toEqual([
      true,
      1,
      1,
      undefined,
      false,
      true,
    ]);
    await { ...model }.generate({});
    return { status: "failed", usage };
  };
  await traceMission(run, { model: Object.freeze(new Private()) }, { tracerProvider: own.provider });
  expect(exporter.getFinishedSpans()).toEqual([]);
  const { events } = own.exporter.getFinishedSpans().at(-1);
  expect(events.map(({ attributes }) => attributes)).toEqual([{ "cape_r.action": "READ", "cape_r.accepted": true }]);
  expect(own.exporter.getFinishedSpans().map(({ name, attributes }) => [name, attributes])).toMatchObject([
    ["score", { "gen_ai.usage.input_tokens": 3 }],
    ["chat", { "gen_ai.usage.reasoning.output_tokens": 1, "gen_ai.response.finish_reasons": ["length"] }],
    ["invoke_agent cape-r", { "error.type": "failed" }],
  ]);
});

it("gives each of two models its own spans, for turns with tool calls too", async () => {
  const usage = { promptTokens: 3, cachedTokens: 1, outputTokens: 2 };
  const first = { ...scriptedModel("No."), info: { name: "small" }, chat: async () => undefined };
  const calls = [{ id: "1", name: "read", input: { path: "shapes.js" } }];
  const second = { info: { name: "large" }, chat: async () => ({ ...usage, text: "", calls, finish: "end" }) };
  const run = async ({ model, escalate, onEvent }) => {
    expect(await model.chat({})).toBeUndefined();
    onEvent({ type: "proposer", name: "agent", model: "large", reason: "shapes.js still fails" });
    await (await escalate()).chat({});
    return { status: "complete", usage: { ...usage, models: [{ name: "small" }, { name: "large" }] } };
  };
  await traceMission(run, { model: first, escalate: async () => second });
  const all = exporter.getFinishedSpans();
  expect(all.map(({ name, attributes }) => [name, attributes])).toMatchObject([
    ["chat small", { "gen_ai.request.model": "small" }],
    ["load_model", {}],
    ["chat large", { "gen_ai.usage.input_tokens": 3, "gen_ai.response.finish_reasons": ["tool_calls"] }],
    ["invoke_agent cape-r", { "gen_ai.request.model": "small", "cape_r.mission.models": ["small", "large"] }],
  ]);
  expect(all.at(-1).events.map(({ attributes }) => attributes)).toEqual([
    { "cape_r.proposer": "agent", "gen_ai.request.model": "large" },
  ]);
});
