import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { TINY, writeCheckpoint } from "../../inference/test/random-checkpoint.js";
import { useScratch } from "../../inference/test/scratch.js";
import { BIN, cape } from "./cape.js";

const scratch = useScratch();
// Random weights cannot fix anything, but they take the whole path through ONNX Runtime.
const model = writeCheckpoint(scratch("tiny"), { ...TINY.llama, num_hidden_layers: 1, max_position_embeddings: 4096 });
const SHOP = join(import.meta.dirname, "../../../examples/first-mission/shop");
const cart = (root: string) => readFileSync(join(root, "src/cart.js"), "utf8");

function mission(contract: object = {}) {
  const [root, file] = [scratch("shop"), scratch("contract.json")];
  cpSync(SHOP, root, { recursive: true });
  writeFileSync(
    file,
    JSON.stringify({
      goal: "Fix Cart.subtotal",
      forbid: ["READ", "SEARCH", "STATE_UPDATE"],
      limits: { transactions: 2, tokens: 2000 },
      ...contract,
    }),
  );
  return { root, args: ["run", "--repo", root, "--contract", file, "--check", "node --test", "--model", model] };
}

it("shows each step, says that a bad model failed, and leaves the tree alone", () => {
  const { root, args } = mission();
  const { status, json, stderr } = cape([...args, "--json", "--verbose"]);
  expect([status, cart(root)]).toEqual([1, cart(SHOP)]);
  expect(json).toMatchObject({ status: "failed", diff: "", evidence: [{ outcome: "failed" }] });
  expect(Object.keys(json.usage)).toEqual([
    "modelMs",
    "promptTokens",
    "cachedTokens",
    "outputTokens",
    "layersRead",
    "layersWritten",
    "models",
  ]);
  expect(json.usage.cachedTokens).toBeGreaterThan(0);
  // Which method is edited first is the model's choice, and its weights are random.
  expect(stderr).toMatch(
    /^contract.*^snapshot.*^evidence.*expected 1200, got -1200.*^edit +Cart.\w+ in src\/cart.js/ms,
  );
});

it("loads the model while the first check runs", () => {
  const { args } = mission({ criteria: [{ id: "slow", run: "sleep 4; exit 1" }], limits: { transactions: 1 } });
  expect(cape(args).stderr).toMatch(/^Loading tiny.*^evidence/ms);
});

it("says once what calibrating would gain, and only if a shallower depth is asked for", () => {
  const hints = (...flags: string[]) => cape([...mission().args, ...flags]).stderr.match(/model calibrate/g)?.length;
  expect([hints(), hints("--depth", "auto")]).toEqual([undefined, 1]);
});

it("exits 3 on a question, and goes on after the answer with the model that it was given", () => {
  const { root, args } = mission({ ambiguities: [{ question: "Cents or euros?", blocking: true }] });
  expect(cape(args)).toMatchObject({ status: 3, stdout: expect.stringContaining("Cents or euros?") });
  expect(cape(["answer", "Cents.", "--repo", root])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Loading tiny"),
  });
});

it.each(["SIGINT", "SIGHUP", "SIGKILL"] as const)("can be resumed after %s while the model writes", async (signal) => {
  const { root, args } = mission();
  const child = spawn(process.execPath, [BIN, ...args, "--verbose"]);
  child.stderr.on("data", (text) => /^edit /m.test(text) && child.kill(signal));
  expect(await once(child, "exit")).toEqual(signal === "SIGKILL" ? [null, signal] : [130, null]);
  const { json, stderr } = cape(["resume", "--repo", root, "--json"]);
  expect([json.status, cart(root)]).toEqual(["failed", cart(SHOP)]);
  expect(stderr).not.toContain("on the tree as it is");
});

it.each([
  [["run"], /Give a goal/],
  [["run", "Fix it", "--repo", "src"], /no criterion.*--check/],
  [["run", "Fix it", "--check", "true", "--depth", "deep"], /L0, L1 or L2/],
  [["run", "Fix it", "--check", "true", "--repo", "nowhere"], /nowhere/],
  [["resume"], /No mission is on record/],
])("exits 2 for %j", (args, message) => {
  const { status, json } = cape([...args, "--json"], { cwd: mission().root });
  expect([status, json.error.message]).toEqual([2, expect.stringMatching(message)]);
});
