import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { change, git, makeRepo, makeTree, put, readTree } from "../test/record.js";
import { openFabric } from "./index.js";

const contract = { goal: "Go." };
const noise = (bytes) => randomBytes(bytes / 2).toString("hex");

async function bounded(root) {
  const fabric = await openFabric(root, { historyBytes: 1_000_000 });
  onTestFinished(() => fabric.close());
  const apply = (...changes) => fabric.recordApply({ contract, changes, evidence: [], diff: "", receipt: true });
  return { fabric, apply };
}

it("stops growing beside a file that keeps changing, and can still undo every apply", async () => {
  const root = makeTree({ count: "0" });
  const { fabric, apply } = await bounded(root);
  for (let n = 0; n < 30; n++) {
    put(root, { log: noise(100_000) });
    await apply(change("count", `${n}`, `${n + 1}`));
  }
  await expect(async () => fabric.mission("1").files()).rejects.toHaveProperty("code", "no-receipt");
  expect(["1", "26"].map((id) => Boolean(fabric.mission(id).receiptFile))).toEqual([false, true]);
  for (let n = 0; n < 30; n++) await fabric.undo();
  expect(readTree(root).count).toBe("0");
  fabric.close();
  expect(statSync(join(root, ".cape-r/record.db")).size).toBeLessThan(1_500_000);
});

it("forgets old changes that the user has overwritten, and keeps a mission that is unfinished", async () => {
  const root = makeTree({ notes: "first" });
  const { fabric, apply } = await bounded(root);
  (await fabric.startMission({ contract })).end({ status: "waiting" });
  await fabric.startMission({ contract });
  for (let n = 0; n < 12; n++) {
    put(root, { notes: `mine ${n}` });
    await apply(change("notes", `mine ${n}`, noise(100_000)));
  }
  const ids = fabric.history().map(({ id }) => Number(id));
  expect(ids).toEqual(expect.arrayContaining([1, 2, 10, 11, 12, 13, 14]));
  expect(ids).not.toContain(3);
  expect(["1", "2"].map((id) => String(fabric.mission(id).read("notes").bytes))).toEqual(["first", "first"]);
});

it("can still undo old changes that were stashed or on another branch while it made room", async () => {
  const root = makeRepo({ ".gitattributes": "dos text eol=crlf", dos: "old\r\n", count: "0", notes: "" });
  const before = readTree(root);
  const { fabric, apply } = await bounded(root);
  git(root, "checkout", "-qb", "side");
  await apply(change("dos", "old\r\n", "new\r\n"));
  git(root, "commit", "-qam", "side");
  git(root, "checkout", "-q", "-");
  await apply(change("count", "0", "1"));
  await apply(change("count", "1", "2"), change("made", null, "new"));
  git(root, "stash", "-u");
  for (let n = 0; n < 12; n++) {
    put(root, { notes: `mine ${n}` });
    await apply(change("notes", `mine ${n}`, noise(100_000)));
  }
  expect(fabric.history().map(({ id }) => id)).not.toContain("4");
  git(root, "checkout", "-qf", "side");
  git(root, "stash", "pop");
  for (const id of ["3", "2", "1"]) await fabric.undo({ id });
  expect(readTree(root)).toEqual(before);
});

it("first makes whole receipts brief, which loses nothing", async () => {
  const root = makeRepo({ count: "0" });
  put(root, { untracked: noise(500_000) });
  const { fabric, apply } = await bounded(root);
  const whole = await (await apply(change("count", "0", "1"))).receipt();
  await (await apply(change("count", "1", "2"))).receipt();
  await apply(change("made", null, noise(50_000)));
  expect(statSync(fabric.mission("1").receiptFile).size).toBeLessThan(10_000);
  expect(await fabric.mission("1").receipt()).toEqual(whole);
});
