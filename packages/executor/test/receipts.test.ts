import { readFileSync } from "node:fs";
import { apply } from "@cape-r/validator";
import { afterEach, expect, it, vi } from "vitest";
import { git, makeRepo, makeTree, open, put, readTree } from "../../state-fabric/test/record.js";
import { verifyReceipt } from "../src/index.js";

const RUN = "cmp answer.txt test/expected.txt";
const CONTRACT = { goal: "Fix.", sandbox: { env: ["GRANTED"] }, criteria: [{ id: "same", run: RUN }] };

afterEach(() => vi.unstubAllEnvs());

/** The receipt of a fix to 42, and a clean clone whose test expects `committed`. */
async function fixed(committed = "42\n", contract = CONTRACT) {
  const author = makeRepo({ "answer.txt": "41\n", "test/expected.txt": committed });
  put(author, { "test/expected.txt": "42\n" });
  const fabric = await open(author);
  const edit = { ops: [{ op: "replace", path: "answer.txt", old: "41", new: "42" }] };
  const write = (accepted) => fabric.recordApply({ contract, ...accepted });
  await apply({ root: author, contract, edit, write, onEvent() {} });
  const root = makeTree();
  git(root, "clone", "-q", author, ".");
  const events = [];
  const onEvent = (event) => event.type !== "unconfined" && events.push(event);
  return { events, options: { root, receipt: readFileSync(fabric.mission().receiptFile, "utf8"), onEvent } };
}

it("verifies a receipt in another clone, names its commands before they run, and writes nothing", async () => {
  const { events, options } = await fixed();
  expect(await verifyReceipt({ ...options, contract: JSON.stringify(CONTRACT) })).toMatchObject({
    ok: true,
    against: "your-contract",
    evidence: [{ criterion: "same", outcome: "passed" }],
    commit: git(options.root, "rev-parse", "HEAD"),
    uncommitted: [],
  });
  expect(events.slice(0, 2)).toMatchObject([
    { type: "commands", commands: [{ id: "same", run: RUN }] },
    { type: "check-started" },
  ]);
  expect(readTree(options.root)["answer.txt"]).toBe("41\n");
});

it("runs nothing of a receipt that does not fit, and throws for what is no receipt", async () => {
  const { events, options } = await fixed();
  const receipt = JSON.parse(options.receipt.replace("+42", "+43"));
  expect(await verifyReceipt({ ...options, receipt })).toMatchObject({
    ok: false,
    reasons: [{ code: "diff-differs" }],
  });
  expect(events).toEqual([]);
  await expect(verifyReceipt({ ...options, receipt: {} })).rejects.toHaveProperty("code", "bad-receipt");
});

it("withholds what a receipt grants itself, and says that it was checked only against itself", async () => {
  vi.stubEnv("CAPE_ISOLATION", "copy");
  const { events, options } = await fixed();
  expect(await verifyReceipt(options)).toMatchObject({ ok: true, against: "itself" });
  expect(events[1]).toEqual({ type: "grants-withheld" });
});

it("names a receipt's setup among its commands, and withholds its grants too", async () => {
  vi.stubEnv("CAPE_ISOLATION", "copy");
  vi.stubEnv("GRANTED", "secret");
  const setup = { run: 'test -n "$GRANTED"', env: ["GRANTED"] };
  const { events, options } = await fixed(undefined, { ...CONTRACT, sandbox: {}, setup });
  expect((await verifyReceipt(options)).reasons[0].message).toContain("The setup was not given GRANTED");
  expect(events.slice(0, 2)).toMatchObject([
    { commands: [{ id: "setup" }, { id: "same" }] },
    { type: "grants-withheld" },
  ]);
});

it("refuses a proof that rests on the author's uncommitted test, unless that is accepted", async () => {
  const { events, options } = await fixed("40\n");
  expect(await verifyReceipt({ ...options, contract: CONTRACT })).toMatchObject({
    reasons: [{ code: "protected", path: "test/expected.txt" }],
    uncommitted: ["test/expected.txt"],
  });
  expect(events).toContainEqual({ type: "own-tests" });
  expect((await verifyReceipt({ ...options, contract: CONTRACT, acceptUncommitted: true })).ok).toBe(true);
});
