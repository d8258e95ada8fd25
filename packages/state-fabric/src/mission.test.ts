import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { revisionAfter, snapshot, tryLock } from "@cape-r/workspace";
import { describe, expect, it } from "vitest";
import { CONTRACT, change, evidence, makeRepo, makeTree, open, put, readTree } from "../test/record.js";

const EDIT = { kind: "EDIT", edit: "..." };
const code = (code) => expect.objectContaining({ code });

async function started(contract = CONTRACT, files = { "a.txt": "one", "b.txt": "bee" }) {
  const root = makeTree(files);
  const fabric = await open(root);
  return { root, fabric, mission: await fabric.startMission({ contract, settings: { model: "tiny" } }) };
}

const prove = (mission) => mission.record({ type: "evidence", evidence: [evidence(mission.state.revision)] });

describe("a mission", () => {
  it("commits to its own revision, and reaches the tree only when written", async () => {
    const { root, mission } = await started();
    mission.commit([change("a.txt", "one", "two"), change("new/c.txt", null, "")], { action: EDIT });
    mission.commit([change("a.txt", "two", "three"), change("b.txt", "bee", null)], { action: EDIT });
    expect(readTree(root)).toEqual({ "a.txt": "one", "b.txt": "bee" });
    expect([...mission.files().keys()].sort()).toEqual(["a.txt", "new/c.txt"]);
    expect(String(mission.read("a.txt").bytes)).toBe("three");
    expect(mission.read("b.txt")).toBeNull();
    expect(mission.changes()[0]).toEqual(change("a.txt", "one", "three"));

    prove(mission);
    await mission.write();
    expect(readTree(root)).toEqual({ "a.txt": "three", "new/c.txt": "" });
    expect((await snapshot(root)).id).toBe(mission.state.revision);
  });

  it("has the same state in a new process, and resumes from it", async () => {
    const { root, fabric, mission } = await started();
    mission.record(
      { type: "evidence", evidence: [evidence(mission.state.revision, "failed")] },
      { type: "transaction", action: EDIT, ok: false, fingerprint: "f1", attempt: 1, usage: { outputTokens: 7 } },
      { type: "task", task: { id: "t", title: "Look", status: "open", blocking: true, blockedBy: ["s"] } },
      { type: "note", text: "The sum is off." },
      { type: "tool", name: "lint", output: "clean", exitCode: 0 },
      { type: "usage", usage: { modelMs: 5 } },
    );
    mission.commit([change("a.txt", "one", "two")], { action: EDIT, level: "L1", usage: { outputTokens: 3 } });
    fabric.close();

    const later = await open(root);
    expect(later.status()).toMatchObject({ status: "interrupted", openTasks: ["Look"], files: ["a.txt"] });
    const again = later.mission();
    expect(again.state).toEqual(mission.state);
    expect(again.state).toMatchObject({
      settings: { model: "tiny" },
      usage: { modelMs: 5, outputTokens: 10 },
      transactions: [{ fingerprint: "f1" }, { ok: true, level: "L1" }],
      tools: [{ name: "lint" }],
    });
    await again.resume();
    expect(later.status().status).toBe("running");
    expect(String(again.read("a.txt").bytes)).toBe("two");
  });

  it("gives its frozen state at any past point", async () => {
    const { mission } = await started();
    const states = [mission.state];
    for (const text of ["a", "b", "c"]) {
      mission.record({ type: "note", text });
      states.push(mission.state);
    }
    expect(states.map((state) => mission.stateAt(state.events))).toEqual(states);
    expect(() => mission.state.notes.push("d")).toThrow(TypeError);
    expect(() => mission.stateAt(9)).toThrow(code("bad-event"));
  });

  it("is worked on by one process at a time, and the next sees what the first did", async () => {
    const { root, fabric, mission } = await started();
    const other = (await open(root)).mission();
    await expect(other.resume()).rejects.toThrow(code("mission-busy"));
    expect(() => other.record({ type: "note", text: "mine" })).toThrow(code("mission-busy"));
    mission.record({ type: "note", text: "first" });
    fabric.close();
    await other.resume();
    expect(other.state.notes).toEqual(["first"]);
  });

  it("cannot be written or complete on evidence from an earlier revision", async () => {
    const { root, fabric, mission } = await started();
    prove(mission);
    mission.commit([change("a.txt", "one", "two")]);
    expect(fabric.status().criteria).toEqual([{ id: "tests", outcome: "unchecked" }]);
    expect(() => mission.end({ status: "complete", diff: "" })).toThrow(code("no-proof"));
    await expect(mission.write()).rejects.toThrow(code("no-proof"));
    expect(readTree(root)["a.txt"]).toBe("one");
    prove(mission);
    mission.end({ status: "complete", diff: "" });
    expect(() => mission.record({ type: "note", text: "late" })).toThrow(code("mission-over"));
    await expect(mission.resume()).rejects.toThrow(code("mission-over"));
  });

  it("cannot be written or complete while a blocking task is open", async () => {
    const { mission } = await started();
    const task = { id: "t", title: "Ask about leap years", status: "open", blocking: true };
    prove(mission);
    mission.record({ type: "task", task });
    expect(() => mission.end({ status: "complete", diff: "" })).toThrow(/leap years/);
    await expect(mission.write()).rejects.toThrow(code("no-proof"));
    mission.record({ type: "task", task: { ...task, status: "done" } });
    mission.end({ status: "complete", diff: "" });
  });

  it("takes in the user's edits after it has put a file in a folder's place", async () => {
    const { root, mission } = await started(CONTRACT, { "lib/index": "1" });
    mission.commit([change("lib/index", "1", null), change("lib", null, "1")]);
    put(root, { notes: "mine" });
    expect(await mission.refresh()).toBe(true);
  });

  it("keeps each version of its contract, and drops evidence for a criterion that changed", async () => {
    const { mission } = await started();
    prove(mission);
    await mission.amend({ limits: { repairs: 5 } });
    expect(mission.state.evidence).toHaveLength(1);
    await mission.amend({ criteria: [{ id: "tests", run: "npm run all" }], scope: { hide: ["b.txt"] } });
    expect(mission.state.evidence).toEqual([]);
    expect(mission.state.contracts.map((contract) => contract.version)).toEqual([1, 2, 3]);
    expect(mission.read("b.txt")).toBeNull();
  });

  it("waits for an answer and goes on", async () => {
    const { root, mission } = await started();
    mission.record({ type: "question", question: "Which?" });
    mission.end({ status: "waiting" });
    const fabric = await open(root);
    expect(fabric.status()).toMatchObject({ status: "waiting", question: "Which?" });
    const again = fabric.mission();
    again.record({ type: "answer", answer: "This." });
    await again.resume();
    expect(again.state).toMatchObject({ status: "running", questions: [{ question: "Which?", answer: "This." }] });
  });

  it("takes in the user's other edits, but not one to a file that it changed", async () => {
    const { root, mission } = await started();
    mission.commit([change("a.txt", "one", "two")]);
    expect(await mission.refresh()).toBe(false);
    put(root, { "b.txt": "mine" });
    expect(String(mission.read("b.txt").bytes)).toBe("bee");
    expect(await mission.refresh()).toBe(true);
    expect(String(mission.read("b.txt").bytes)).toBe("mine");

    put(root, { "a.txt": "mine too" });
    await expect(mission.refresh()).rejects.toThrow(code("stale"));
    prove(mission);
    await expect(mission.write()).rejects.toThrow(code("stale"));
    expect(mission.state.tree).toBe("unwritten");
    expect(readTree(root)).toEqual({ "a.txt": "mine too", "b.txt": "mine" });
  });

  it("does not write twice when it stopped between the write and the end", async () => {
    const { root, fabric, mission } = await started();
    mission.commit([change("a.txt", "one", "two")]);
    prove(mission);
    await mission.write();
    fabric.close();
    const again = (await open(root)).mission();
    await again.resume();
    await again.write();
    expect(again.state).toMatchObject({ tree: "written", revision: mission.state.revision });
  });

  it("can be written after it ends unproven, but not after it fails", async () => {
    for (const [status, text] of [
      ["unproven", "two"],
      ["failed", "one"],
    ]) {
      const { root, mission } = await started();
      mission.commit([change("a.txt", "one", "two")]);
      mission.end({ status, diff: "" });
      await mission.write().catch((error) => expect(error.code).toBe("mission-over"));
      expect(readTree(root)["a.txt"]).toBe(text);
    }
  });

  it("refuses what it could not replay, and records none of that batch", async () => {
    const { mission } = await started();
    const bad = [
      { type: "ended", status: "complete" },
      { type: "evidence" },
      { type: "transaction", action: EDIT, ok: true },
    ];
    for (const event of bad)
      expect(() => mission.record({ type: "note", text: "x" }, event)).toThrow(code("bad-event"));
    expect(() => mission.commit([change("a.txt", "other", "two")])).toThrow(code("stale"));
    for (const ending of [{ status: "done" }, { status: "unproven" }])
      expect(() => mission.end(ending)).toThrow(code("bad-event"));
    expect(mission.events()).toHaveLength(1);
  });

  it("keeps hidden files out of the record, by name and by content", async () => {
    const root = makeRepo({ "a.js": "export const a = 1;", "keys/vault.js": "export const TOPSECRET = 1;" });
    put(root, { "keys/vault.js": "export const TOPSECRET = 2;", "keys/vault2.js": "TOPSECRET" });
    const fabric = await open(root);
    const mission = await fabric.startMission({ contract: { goal: "Go.", scope: { hide: ["keys"] } } });
    expect(() => mission.commit([change("keys/vault.js", null, "x")])).toThrow(code("bad-change"));
    expect(await mission.index.search("topsecret")).toEqual([]);
    mission.end({ status: "unproven", diff: "" });
    const stored = readdirSync(join(root, ".cape-r"), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const everything = stored.map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1")).join("");
    expect(everything).toContain("export const a");
    expect(everything).not.toMatch(/topsecret|vault/i);
  });
});

describe("what a mission keeps", () => {
  it("knows which limits are unset, through an amendment and in a new process", async () => {
    const { root, fabric, mission } = await started({ ...CONTRACT, limits: { repairs: 3, candidates: 1 } });
    expect(mission.state.unsetLimits).toEqual(["transactions", "seconds", "tokens"]);
    fabric.close();
    const again = (await open(root)).mission();
    await again.resume();
    await again.amend({ limits: { seconds: 900 } });
    expect(again.state.unsetLimits).toEqual(["transactions", "tokens"]);
  });

  it("has an executor's own events, each in its place among the transactions", async () => {
    const { mission } = await started();
    mission.record(
      { type: "custom", name: "began" },
      { type: "transaction", action: EDIT, ok: false },
      { type: "custom", name: "vote", data: { for: 2 } },
    );
    expect(mission.state.custom).toEqual([
      { name: "began", transactions: 0 },
      { name: "vote", data: { for: 2 }, transactions: 1 },
    ]);
    expect(() => mission.record({ type: "custom", data: 1 })).toThrow(code("bad-event"));
  });

  it("sums what each model spent, and leaves that out of its receipt", async () => {
    const { fabric, mission } = await started();
    mission.record(
      { type: "usage", model: "small", usage: { promptTokens: 10, layersRead: 5 } },
      { type: "transaction", action: EDIT, ok: false, model: "large", usage: { promptTokens: 100 } },
      { type: "usage", model: "small", usage: { promptTokens: 1 } },
      { type: "usage", usage: { promptTokens: 1000 } },
    );
    const none = { modelMs: 0, cachedTokens: 0, outputTokens: 0 };
    const totals = { ...none, promptTokens: 1111, layersRead: 5 };
    const models = [
      { ...none, name: "small", promptTokens: 11, layersRead: 5 },
      { ...none, name: "large", promptTokens: 100 },
    ];
    expect(fabric.status().usage).toEqual({ ...totals, models });
    mission.end({ status: "failed" });
    expect((await mission.receipt()).usage).toEqual(totals);
  });
});

describe("the contract", () => {
  const scope = { write: ["*.txt"], deny: ["b.txt"], hide: ["key.txt"] };

  it.each([
    ["a denied file", [change("b.txt", "bee", "wasp")]],
    ["a file outside the write scope", [change("c.js", null, "")]],
    ["a hidden file", [change("key.txt", null, "")]],
    ["a move from a denied file", [change("c.txt", null, "bee"), change("b.txt", "bee", null)]],
    ["a move to a file out of scope", [change("a.txt", "one", null), change("a.js", null, "one")]],
  ])("keeps a commit and an apply from %s", async (_, changes) => {
    const contract = { ...CONTRACT, scope };
    const { root, fabric, mission } = await started(contract);
    expect(() => mission.commit(changes, { action: EDIT })).toThrow(code("bad-change"));
    await expect(fabric.recordApply({ contract, changes, evidence: [], diff: "" })).rejects.toThrow(code("bad-change"));
    expect(fabric.history()).toMatchObject([{ events: 1 }]);
    expect(readTree(root)).toEqual({ "a.txt": "one", "b.txt": "bee" });
  });

  it("holds back a change that an amendment denies, until it is taken back", async () => {
    const { root, mission } = await started();
    mission.commit([change("a.txt", "one", "two"), change("b.txt", "bee", "wasp")]);
    await mission.amend({ scope });
    prove(mission);
    await expect(mission.write()).rejects.toThrow(code("bad-change"));
    expect(() => mission.end({ status: "complete", diff: "" })).toThrow(/b.txt is denied/);
    expect(() => mission.commit([change("b.txt", "wasp", "fly")])).toThrow(code("bad-change"));
    mission.commit([change("b.txt", "wasp", "bee")]);
    prove(mission);
    await mission.write();
    expect(readTree(root)).toEqual({ "a.txt": "two", "b.txt": "bee" });
  });

  it("holds it back from a mission that ended unproven too", async () => {
    const { mission } = await started();
    mission.commit([change("b.txt", "bee", "wasp")]);
    await mission.amend({ scope });
    mission.end({ status: "unproven", diff: "" });
    await expect(mission.write()).rejects.toThrow(code("bad-change"));
  });

  it("does not stand in the way of an undo", async () => {
    const { root, fabric, mission } = await started();
    mission.commit([change("b.txt", "bee", "wasp")]);
    prove(mission);
    await mission.write();
    await mission.amend({ scope });
    fabric.close();
    await (await open(root)).undo();
    expect(readTree(root)["b.txt"]).toBe("bee");
  });

  it("keeps a mission from completing until its blocking question is answered", async () => {
    const { mission } = await started({ ...CONTRACT, ambiguities: [{ question: "Which?", blocking: true }] });
    prove(mission);
    expect(() => mission.end({ status: "complete", diff: "" })).toThrow(code("no-proof"));
    mission.record({ type: "question", question: "Which?" }, { type: "answer", answer: "This." });
    mission.end({ status: "complete", diff: "" });
  });
});

describe("an apply", () => {
  it("is complete only if its evidence passed on the revision that it wrote", async () => {
    const written = (await snapshot(makeTree({ a: "2" }))).id;
    const cases = [
      [evidence(written), "complete"],
      [evidence(written, "failed"), "unproven"],
      [evidence("another"), "unproven"],
    ];
    for (const [proof, status] of cases) {
      const fabric = await open(makeTree({ a: "1" }));
      const apply = await fabric.recordApply({
        contract: CONTRACT,
        changes: [change("a", "1", "2")],
        evidence: [proof],
        diff: "",
      });
      expect(JSON.parse(readFileSync(apply.receiptFile, "utf8"))).toMatchObject({
        status,
        revisions: { final: written },
      });
    }
  });

  it("is unproven when another, judged on the same tree, was written first", async () => {
    const root = makeTree({ a: "1", b: "1" });
    const [tree, fabric] = [await snapshot(root), await open(root)];
    // Both are ready before either may write.
    const lock = tryLock(root, "write");
    const applies = ["a", "b"].map((path) => {
      const changes = [change(path, "1", "2")];
      return fabric.recordApply({
        contract: CONTRACT,
        changes,
        evidence: [evidence(revisionAfter(tree, changes).id)],
        diff: "",
      });
    });
    await setTimeout(300);
    lock.release();
    expect((await Promise.all(applies)).map(({ state }) => state.status).sort()).toEqual(["complete", "unproven"]);
  });

  it("reads the whole tree only if it has criteria or a receipt is asked for", async () => {
    for (const receipt of [undefined, true]) {
      const fabric = await open(makeTree({ a: "1" }));
      const apply = await fabric.recordApply({
        contract: { goal: "Go." },
        changes: [change("a", "1", "2")],
        evidence: [],
        diff: "",
        receipt,
      });
      expect([apply.state.base, apply.receiptFile].map(Boolean)).toEqual([Boolean(receipt), Boolean(receipt)]);
    }
  });
});

describe("undo", () => {
  const apply = (fabric, ...changes) =>
    fabric.recordApply({ contract: { goal: "Edit." }, changes, evidence: [], diff: "" });

  it("takes changes back, last first, and leaves the user's own alone", async () => {
    const { root, fabric, mission } = await started();
    await apply(fabric, change("b.txt", "bee", "wasp"));
    mission.commit([change("a.txt", "one", "two"), change("deep/er/c.txt", null, "sea")]);
    prove(mission);
    await mission.write();
    fabric.close();
    put(root, { "mine.txt": "mine" });

    const later = await open(root);
    expect((await later.undo()).state).toMatchObject({ id: "1", tree: "undone", status: "failed" });
    expect(readTree(root)).toEqual({ "a.txt": "one", "b.txt": "wasp", "mine.txt": "mine" });
    expect((await later.undo()).id).toBe("2");
    expect(readTree(root)["b.txt"]).toBe("bee");
    await expect(later.undo()).rejects.toThrow(code("nothing-to-undo"));
  });

  it("changes nothing if one of the files has changed since", async () => {
    const root = makeTree({ a: "1", b: "1" });
    const fabric = await open(root);
    await apply(fabric, change("a", "1", "2"), change("b", "1", "2"));
    put(root, { b: "3" });
    await expect(fabric.undo()).rejects.toThrow(code("stale"));
    expect(readTree(root)).toEqual({ a: "2", b: "3" });
    expect(fabric.status().tree).toBe("written");
  });

  it("can go back past a change that the user has reverted by hand", async () => {
    const root = makeTree({ a: "1", b: "1" });
    const fabric = await open(root);
    await apply(fabric, change("a", "1", "2"));
    await apply(fabric, change("b", "1", "2"));
    put(root, { b: "1" });
    await expect(fabric.undo()).rejects.toThrow(code("stale"));
    await fabric.undo({ id: "1" });
    expect(readTree(root)).toEqual({ a: "1", b: "1" });
    await expect(fabric.undo({ id: "1" })).rejects.toThrow(code("nothing-to-undo"));
    await expect(fabric.undo({ id: "9" })).rejects.toThrow(code("no-mission"));
  });

  it("removes the folders that the change made, and not the user's empty ones", async () => {
    const root = makeTree();
    mkdirSync(join(root, "var/logs"), { recursive: true });
    const fabric = await open(root);
    await apply(fabric, change("var/logs/new/a", null, "1"), change("made/b", null, "1"));
    await fabric.undo();
    expect(readTree(root)).toEqual({ "var/logs": "/" });
  });

  it("brings a deleted file back with its permissions", async () => {
    const root = makeTree({ key: "k" });
    chmodSync(join(root, "key"), 0o600);
    const fabric = await open(root);
    await apply(fabric, change("key", "k", null));
    await fabric.undo();
    expect(statSync(join(root, "key")).mode & 0o777).toBe(0o600);
  });

  it("skips an apply that could not be written", async () => {
    const fabric = await open(makeTree({ a: "1" }));
    await expect(apply(fabric, change("a", "0", "2"))).rejects.toThrow(code("stale"));
    expect(fabric.status()).toMatchObject({ status: "failed", tree: "unwritten" });
    await expect(fabric.undo()).rejects.toThrow(code("nothing-to-undo"));
  });
});
