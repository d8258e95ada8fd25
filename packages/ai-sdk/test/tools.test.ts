import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openFabric } from "@cape-r/state-fabric";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, it, vi } from "vitest";
import { scriptedModel } from "../../executor/src/test.js";
import { useScratch } from "../../inference/test/scratch.js";
import { delegationTools, editTools } from "../src/index.js";

const scratch = useScratch();
const contract = { goal: "Fix the cart", scope: { write: ["src"] }, criteria: [{ run: "node --test" }] };
const FIXED = "  subtotal() {\n    return this.items.reduce((sum, item) => sum + item.price * item.quantity, 0);\n  }";
const cart = (root) => readFileSync(join(root, "src/cart.js"), "utf8");
const swap = (path, from, to) => ({ edit: JSON.stringify({ ops: [{ op: "replace", path, old: from, new: to }] }) });

function shop() {
  const root = scratch("shop");
  cpSync(join(import.meta.dirname, "../../../examples/first-mission/shop"), root, { recursive: true });
  mkdirSync(join(root, "src/billing"));
  writeFileSync(join(root, "src/billing/tax.js"), "export const RATE = 0.2;\n");
  return root;
}

/** Runs an agent that makes each step's calls, given the results that it has been shown. Returns those results. */
async function agent(tools, ...steps) {
  let shown = [];
  const model = new MockLanguageModelV3({
    doGenerate: async ({ prompt }) => {
      const parts = prompt.flatMap(({ role, content }) => (role === "tool" ? content : []));
      shown = parts.map(({ output }) => (output.type === "text" ? JSON.parse(output.value) : output));
      const content = (steps.shift()?.(shown) ?? []).map(([toolName, input], index) => {
        return { type: "tool-call", toolCallId: `${steps.length}.${index}`, toolName, input: JSON.stringify(input) };
      });
      const finishReason = { unified: content.length > 0 ? "tool-calls" : "stop" };
      return { content, finishReason, usage: { inputTokens: {}, outputTokens: {} }, warnings: [] };
    },
  });
  await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(9) });
  return shown;
}

it("writes an agent's edits only when they are valid, one after another", async () => {
  const root = shop();
  const fix = swap("src/cart.js", "sum - item", "sum + item");
  const results = await agent(
    editTools({ root, contract }),
    () => [
      ["applyEdit", swap("package.json", "{", "{ ")],
      ["applyEdit", swap("src/cart.js", "sum - item", "sum * item")],
      ["validateEdit", fix],
    ],
    () => [
      ["applyEdit", fix],
      ["applyEdit", swap("src/cart.js", "in cents", "in pence")],
    ],
  );
  expect(results.map(({ ok, reasons }) => ok || reasons[0].code)).toEqual([
    "out-of-scope",
    "check-failed",
    true,
    true,
    true,
  ]);
  expect(cart(root)).toMatch(/in pence.*sum \+ item/s);

  const fabric = await openFabric(root);
  await fabric.undo().finally(() => fabric.close());
  expect(cart(root)).toMatch(/in cents.*sum \+ item/s);
});

it("delegates a mission, answers its question, and is told what no rule held", async () => {
  const root = shop();
  const [asked, done] = await agent(
    delegationTools({ root, contract, model: async () => scriptedModel(FIXED) }),
    () => [["delegate", { goal: "Fix Cart.subtotal without touching the ledger. Never round." }]],
    ([{ id }]) => [["answer", { id, answer: "src/billing" }]],
  );
  expect(asked).toMatchObject({
    status: "waiting",
    reason: expect.stringContaining("the ledger"),
    unenforced: [{ words: "Never round" }],
  });
  expect(done).toMatchObject({ status: "complete", written: true, evidence: [{ outcome: "passed" }] });
  expect(cart(root)).toContain(FIXED);
});

it("lets no goal widen the ceiling", async () => {
  const root = shop();
  const before = cart(root);
  const ceiling = { scope: { write: ["src/billing"] }, criteria: contract.criteria, limits: { transactions: 2 } };
  const tools = delegationTools({ root, contract: ceiling, model: scriptedModel(FIXED) });
  const [result] = await agent(tools, () => [["delegate", { goal: "Fix Cart.subtotal. Only edit src/cart.js." }]]);
  expect([result.written, cart(root)]).toEqual([false, before]);
});

it("hands missions on to a second model, which it loads once", async () => {
  const root = shop();
  const before = cart(root);
  const cost = { promptTokens: 10, cachedTokens: 0, outputTokens: 1 };
  const named = (name, text) => ({ info: { name }, generate: async () => ({ ...cost, text, finish: "end" }) });
  const escalate = vi.fn(async () =>
    named(
      "large",
      JSON.stringify({ ops: [{ op: "replace", path: "src/cart.js", symbol: "Cart.subtotal", new: FIXED }] }),
    ),
  );
  const { delegate } = delegationTools({ root, contract, mode: "agent", model: named("small", "No."), escalate });
  for (const _ of ["first", "second"]) {
    writeFileSync(join(root, "src/cart.js"), before);
    const { status, usage } = await delegate.execute({ goal: "Fix Cart.subtotal." }, {});
    expect([status, usage.models.map(({ name }) => name)]).toEqual(["complete", ["small", "large"]]);
  }
  expect(escalate).toHaveBeenCalledOnce();
});
