import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatDiff } from "@cape-r/edit-ir";
import { describe, expect, it } from "vitest";
import { CONTRACT, evidence, makeTree, open, readTree } from "../test/record.js";
import { loadDriver } from "./driver.js";
import { checkReceipt, parseReceipt } from "./index.js";
import { digestOf } from "./receipt/receipt.js";

const Sqlite = await loadDriver();
// These samples were saved by the version that first wrote each format, and every later one has to read them.
const sample = (name) => readFileSync(new URL(`../test/formats/${name}`, import.meta.url), "utf8");

const BEFORE = { "logo.bin": "\0old", "notes.txt": "mine, and more\n", "rate.txt": "0.19\n" };
const AFTER = { ...BEFORE, "logo.bin": "\0new", "rate.txt": "0.20\n" };

function recorded(name, files) {
  const root = makeTree({ ...files, ".cape-r/.gitignore": "*" });
  new Sqlite(join(root, ".cape-r/record.db")).exec(sample(name)).close();
  return root;
}

describe("format 2", () => {
  it("of the record can be read and resumed", async () => {
    const mission = (await open(recorded("record-2.sql", { "rate.txt": "0.19\n" }))).mission();
    await mission.resume();
    expect(mission.state).toMatchObject({
      unsetLimits: ["candidates", "transactions", "tokens"],
      custom: [{ name: "vote", data: { for: 2 }, transactions: 1 }],
      transactions: [
        { proposer: "search", model: "small" },
        { proposer: "agent", model: "large" },
      ],
      usage: {
        outputTokens: 12,
        models: [
          { name: "small", outputTokens: 7 },
          { name: "large", outputTokens: 5 },
        ],
      },
    });
    expect(String(mission.read("rate.txt").bytes)).toBe("0.20\n");
  });
});

describe("format 1", () => {
  it("of the record becomes format 2, with every limit set", async () => {
    const root = recorded("record-1.sql", AFTER);
    const { state } = (await open(root)).mission();
    expect([state.unsetLimits, state.custom, state.usage.models]).toEqual([undefined, undefined, undefined]);
    const database = new Sqlite(join(root, ".cape-r/record.db"));
    expect(database.pragma("user_version", { simple: true })).toBe(2);
    database.close();
  });

  it("of the record can be read, can issue its receipt, and can be undone", async () => {
    const root = recorded("record-1.sql", AFTER);
    const fabric = await open(root);
    expect(fabric.status()).toMatchObject({ status: "complete", tree: "written", files: ["logo.bin", "rate.txt"] });
    expect(fabric.mission().state).toMatchObject({
      contract: { version: 2, limits: { repairs: 5 } },
      settings: { model: "tiny" },
      questions: [{ question: "To what?", answer: "20%." }],
      tasks: [{ status: "done" }],
      notes: ["It is in rate.txt."],
      tools: [{ name: "lint" }],
      transactions: [{ ok: true, level: "L0" }],
      usage: { promptTokens: 100, outputTokens: 7 },
    });
    expect(await fabric.mission().receipt()).toEqual(JSON.parse(sample("receipt-1.json")));
    await fabric.undo();
    expect(readTree(root)).toEqual(BEFORE);
  });

  it("of a receipt fits the trees that it describes", async () => {
    const { "notes.txt": _, ...committed } = BEFORE;
    for (const files of [committed, BEFORE, AFTER]) {
      const checked = await checkReceipt(makeTree(files), parseReceipt(sample("receipt-1.json")), { formatDiff });
      expect(checked).toMatchObject({ ok: true });
    }
  });
});

describe("format 2 of a receipt", () => {
  const causes = { places: [{ file: "rate.js", line: 1 }], missing: [{ kind: "member", name: "rate", owner: "Tax" }] };

  it("is read whole", () => {
    const receipt = parseReceipt(sample("receipt-2.json"));
    expect(receipt).toMatchObject({ version: 2, evidence: [causes], digest: digestOf(receipt) });
  });

  it("is issued where evidence has places or says what is missing", async () => {
    const mission = await (await open(makeTree(BEFORE))).startMission({ contract: CONTRACT });
    mission.record({ type: "evidence", evidence: [{ ...evidence(mission.state.revision, "failed"), ...causes }] });
    mission.end({ status: "failed" });
    expect(await mission.receipt()).toMatchObject({ version: 2, evidence: [causes] });
  });
});

describe("format 3 of a receipt", () => {
  it("is read whole", () => {
    const receipt = parseReceipt(sample("receipt-3.json"));
    expect(receipt).toMatchObject({ version: 3, inRecord: [expect.any(String)], digest: digestOf(receipt) });
  });
});
