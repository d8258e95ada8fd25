import { readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { contractHash, parseContract } from "@cape-r/contract-ir";
import { combineChanges, hashBytes, revisionAfter, snapshot } from "@cape-r/workspace";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CONTRACT, change, evidence, git, makeRepo, makeTree, open, put } from "../../test/record.js";
import { checkReceipt, parseReceipt } from "../index.js";
import { digestOf } from "./receipt.js";

const contract = parseContract({ ...CONTRACT, scope: { hide: [".env"] } });
const formatDiff = (changes) =>
  changes.map(({ path, before, after }) => `${path}: ${before?.bytes} to ${after?.bytes}\n`).join("");
const check = (root, receipt, more = {}) => checkReceipt(root, receipt, { contract, formatDiff, ...more });
const file = (text) => ({ hash: hashBytes(Buffer.from(text)), mode: "file" });

async function finished(changes = [change("a", "dirty", "fixed"), change("made", null, "new")], untracked = "mine") {
  const root = makeRepo({ ".gitignore": "local", a: "committed", deleted: "x", other: "other" });
  put(root, { a: "dirty", untracked, ".env": "secret", local: "ignored" });
  rmSync(join(root, "deleted"));
  const mission = await (await open(root)).startMission({ contract });
  mission.commit(changes);
  mission.record({ type: "evidence", evidence: [evidence(mission.state.revision)] });
  await expect(mission.receipt()).rejects.toHaveProperty("code", "no-receipt");
  await mission.write();
  mission.end({ status: "complete", diff: formatDiff(mission.changes()) });
  const clone = makeTree();
  git(clone, "clone", "-q", root, ".");
  return { root, clone, mission, receipt: parseReceipt(readFileSync(mission.receiptFile)) };
}

describe("a receipt beside bulky uncommitted files", () => {
  const bulky = () => finished(undefined, "mine".repeat(100_000));

  it("is saved without them, and fits a clone that can reach its record", async () => {
    const { root, clone, mission, receipt } = await bulky();
    expect(receipt).toMatchObject({ version: 3, inRecord: [receipt.uncommitted[2].after.hash] });
    expect(statSync(mission.receiptFile).size).toBeLessThan(10_000);
    expect((await check(root, receipt)).ok).toBe(true);
    expect((await check(clone, receipt, { inputs: [mission.receiptFile] })).ok).toBe(true);
  });

  it("says elsewhere to ask for the whole one, which needs no record", async () => {
    const { clone, mission, receipt } = await bulky();
    const message = expect.stringContaining("cape-r receipt");
    expect((await check(clone, receipt)).reasons).toMatchObject([{ code: "tree-differs", path: "untracked", message }]);
    expect(await mission.receipt()).toMatchObject({ version: 1 });
    expect((await check(clone, parseReceipt(readFileSync(mission.receiptFile)))).ok).toBe(true);
  });
});

describe("a receipt", () => {
  it("fits a fresh clone, the tree it ended on, and that tree once committed", async () => {
    const { root, clone, mission, receipt } = await finished();
    expect(await mission.receipt()).toEqual(receipt);
    expect(receipt.uncommitted.map(({ path }) => path)).toEqual(["a", "deleted", "untracked"]);
    git(root, "commit", "-qam", "done");
    for (const tree of [clone, root]) {
      const { over, changes } = await check(tree, receipt);
      const here = await snapshot(tree, { hidden: (path) => path === ".env" });
      expect(revisionAfter(here, [...over, ...changes]).id).toBe(mission.state.revision);
    }
  });

  it.each([
    ["changed an ignored file", [change("local", "ignored", "edited")]],
    ["made an ignored file", [change("sub/local", null, "new")]],
    ["began to ignore an uncommitted file", [change(".gitignore", "local", "local\nuntracked")]],
  ])("leads to the final revision from the tree where the work %s", async (_, work) => {
    const { root, receipt } = await finished(work);
    const { over, changes } = await check(root, receipt);
    const here = await snapshot(root, { hidden: (path) => path === ".env" });
    expect(revisionAfter(here, combineChanges(over, changes)).id).toBe(receipt.revisions.final);
  });

  it("fits a tree that holds the receipt and the verifier's contract", async () => {
    const { clone, receipt } = await finished();
    put(clone, { "fix.json": "", untracked: "my own wording" });
    const inputs = (...paths) => ({ inputs: paths.map((path) => join(clone, path)) });
    expect((await check(clone, receipt, inputs("fix.json", "untracked"))).ok).toBe(true);
    put(clone, { untracked: "mine" });
    expect((await check(clone, receipt, inputs("fix.json", "other"))).ok).toBe(true);
    expect((await check(clone, receipt, inputs("other"))).reasons).toMatchObject([{ path: "fix.json" }]);
  });

  it("fits another checkout that has CRLF, and says why it does not fit one that has LF", async () => {
    const origin = makeRepo({ a: "1\n", b: "1\n" });
    const [root, clone] = [makeTree(), makeTree()];
    for (const tree of [root, clone]) git(tree, "clone", "-q", "-c", "core.autocrlf=true", origin, ".");
    put(root, { a: "2\r\n" });
    const mission = await (await open(root)).startMission({ contract });
    mission.record({ type: "evidence", evidence: [evidence(mission.state.revision)] });
    mission.end({ status: "complete", diff: "" });
    expect((await check(clone, await mission.receipt())).ok).toBe(true);
    expect((await check(origin, await mission.receipt())).reasons[0].message).toContain("core.autocrlf");
  });

  it("fails when it keeps quiet about a difference from its commit, even on a tree that has it", async () => {
    const { root, receipt } = await finished();
    receipt.uncommitted.pop();
    receipt.digest = digestOf(receipt);
    expect((await check(root, receipt)).reasons).toMatchObject([{ code: "altered", path: "untracked" }]);
  });

  it("does not depend on how zlib packed a binary patch, but on all else in the diff", async () => {
    const { clone, receipt } = await finished();
    const patch = (index, packed) => `index ${index}\nGIT binary patch\nliteral 3\n${packed}\n\n`;
    receipt.diff = patch("1..2", "KcmZQzWC8#H2LJ>B");
    receipt.digest = digestOf(receipt);
    const against = async (diff) => (await check(clone, receipt, { formatDiff: () => diff })).ok;
    expect([await against(patch("1..2", "JcmZQzWC8#H2LJ>")), await against(patch("1..3", "KcmZQzWC8#H2LJ>B"))]).toEqual(
      [true, false],
    );
  });

  it("fails with the reason when it is altered, even under a new digest", async () => {
    const { clone, receipt } = await finished();
    const rewrite = (r, text) => {
      r.changes[0].after = file(text);
      r.contents[file(text).hash] = btoa(text);
    };
    const carry = (path) => (r) => r.uncommitted.push({ path, before: null, after: file("mine") });
    const alterations = [
      ["diff-differs", (r) => Object.assign(r, { diff: r.diff.replace("fixed", "other") })],
      ["diff-differs", (r) => rewrite(r, "other")],
      ["altered", (r) => [rewrite(r, "other"), Object.assign(r, { diff: r.diff.replace("fixed", "other") })]],
      ["altered", (r) => Object.assign(r.contents, { [file("fixed").hash]: btoa("other") })],
      ["contract-differs", (r) => Object.assign(r.contract.criteria[0], { run: "true" })],
      [
        "contract-differs",
        (r) => [r.contract.criteria.pop(), Object.assign(r, { contractHash: contractHash(r.contract) })],
      ],
      ["contract-differs", (r) => Object.assign(r.contract, { unknown: 1 })],
      ["tree-differs", (r) => r.uncommitted.pop()],
      ["tree-differs", (r) => Object.assign(r.revisions, { base: r.revisions.final })],
      ["not-complete", (r) => Object.assign(r.evidence[0], { revision: r.revisions.base })],
      ["not-complete", (r) => Object.assign(r, { status: "failed" })],
      ["altered", (r) => r.changes.push({ path: "untracked/x", before: null, after: file("mine") })],
      ...["../x", ".git/config", ".env", "untracked/x", "untracked"].map((path) => ["altered", carry(path)]),
    ];
    for (const [code, alter] of alterations) {
      const forged = structuredClone(receipt);
      alter(forged);
      forged.digest = digestOf(forged);
      expect(await check(clone, forged), String(alter)).toMatchObject({ ok: false, reasons: [{ code }] });
    }
    expect((await check(clone, { ...receipt, startedAt: "" })).reasons[0].message).toContain("digest");
  });

  it.each([
    ["a file that it changes", "a", (tree) => put(tree, { a: "third" })],
    ["a file that it carries", "untracked", (tree) => put(tree, { untracked: "theirs" })],
    ["another file", "other", (tree) => put(tree, { other: "edited" })],
    ["an extra link", "extra", (tree) => symlinkSync("other", join(tree, "extra"))],
  ])("fails on a tree that differs in %s, and names it", async (_, path, alter) => {
    const { clone, receipt } = await finished();
    alter(clone);
    expect(await check(clone, receipt)).toMatchObject({ ok: false, reasons: [{ code: "tree-differs", path }] });
  });

  it("reads the same however it was saved, and is refused clearly when it is broken or newer", async () => {
    const { receipt } = await finished();
    const text = `\ufeff${JSON.stringify(receipt, null, "\t").replaceAll("\n", "\r\n")}`;
    for (const saved of [text, Buffer.from(text), Buffer.from(text, "utf16le")])
      expect(parseReceipt(saved)).toEqual(receipt);
    expect(() => parseReceipt({ ...receipt, version: 4 })).toThrow(/format 4.*Upgrade/);
    expect(() => parseReceipt(`${"[".repeat(1e5)}${"]".repeat(1e5)}`)).toThrow(/nested/);
    const broken = fc.oneof(
      fc.nat(text.length - 1).map((length) => text.slice(0, length)),
      fc.json(),
    );
    const property = fc.property(broken, (input) => {
      expect(() => parseReceipt(input)).toThrow(expect.objectContaining({ code: "bad-receipt" }));
    });
    fc.assert(property, { seed: 4 });
  });
});
