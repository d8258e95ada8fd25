import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { change, makeRepo, makeTree, open, put, readTree } from "../test/record.js";
import { Database } from "./database.js";
import { loadDriver } from "./driver.js";
import { hasRecord, openFabric, resetRecord } from "./index.js";

const Sqlite = await loadDriver();
const contract = { goal: "Go." };
const fileOf = (root) => join(root, ".cape-r/record.db");
const noise = (bytes) => randomBytes(bytes / 2).toString("hex");

function sql(root, statement) {
  const connection = new Sqlite(fileOf(root));
  try {
    connection.exec(statement);
  } finally {
    connection.close();
  }
}

function replaceBytes(root, from, to) {
  writeFileSync(fileOf(root), readFileSync(fileOf(root), "latin1").replaceAll(from, to), "latin1");
}

async function applied() {
  const root = makeTree({ a: "the old text" });
  const fabric = await openFabric(root);
  await fabric.recordApply({ contract, changes: [change("a", "the old text", "new")], evidence: [], diff: "" });
  fabric.close();
  return root;
}

/** Runs one whole mission in a fabric of its own, which leaves everything in the main file. */
async function finished(root) {
  const fabric = await openFabric(root);
  (await fabric.startMission({ contract })).end({ status: "unproven", diff: "" });
  fabric.close();
  return statSync(fileOf(root)).size;
}

describe("a record that is removed under a mission", () => {
  async function cleaned() {
    const root = await applied();
    const mission = await (await open(root)).startMission({ contract });
    rmSync(join(root, ".cape-r"), { recursive: true });
    return { root, mission };
  }

  it("is put back with all that it held, so that every change can be undone", async () => {
    const { root, mission } = await cleaned();
    mission.commit([change("a", "new", "newer")]);
    const other = await open(root);
    expect(other.status().status).toBe("running");
    mission.end({ status: "unproven", diff: "" });
    await mission.write();
    expect(readTree(root)).toEqual({ a: "newer" });
    await other.undo();
    await other.undo();
    expect(readTree(root)).toEqual({ a: "the old text" });
  });

  it("stops the mission if another record has taken its place", async () => {
    const { root, mission } = await cleaned();
    await open(root);
    expect(() => mission.commit([change("a", "new", "newer")])).toThrow(/another has taken its place/);
  });
});

describe("a damaged record", () => {
  it.each([
    ["overwritten", (root) => writeFileSync(fileOf(root), noise(8192))],
    ["truncated", (root) => truncateSync(fileOf(root), 6000)],
    ["emptied", (root) => truncateSync(fileOf(root))],
    ["changed inside an event", (root) => replaceBytes(root, '"path":"a"', '"path":"b"')],
    ["changed inside a stored file", (root) => replaceBytes(root, "the old text", "the odd text")],
    ["missing an event", (root) => sql(root, "DELETE FROM events WHERE seq = 5")],
    ["missing a table", (root) => sql(root, "DROP TABLE blobs")],
    ["another program's", (root) => sql(root, "PRAGMA application_id = 7")],
  ])("that is %s gives a way forward and leaves the tree alone", async (_, damage) => {
    const root = await applied();
    damage(root);
    const undo = async () => {
      const fabric = await openFabric(root);
      await fabric.undo().finally(() => fabric.close());
    };
    await expect(undo()).rejects.toMatchObject({
      code: "damaged-record",
      message: expect.stringContaining("gc --reset"),
    });
    expect(readTree(root)).toEqual({ a: "new" });

    expect(existsSync(join(await resetRecord(root), "record.db"))).toBe(true);
    expect(hasRecord(root)).toBe(false);
    expect((await (await open(root)).startMission({ contract })).id).toBe("1");
  });

  it("is not set aside from under a running mission", async () => {
    const root = makeTree();
    const mission = await (await open(root)).startMission({ contract });
    await expect(resetRecord(root)).rejects.toThrow(/Mission 1 is being worked on/);
    mission.end({ status: "failed" });
    expect(await resetRecord(root)).toContain("saved");
  });

  it("is not set aside after an abort", async () => {
    const root = makeTree();
    (await open(root)).close();
    await expect(resetRecord(root, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    expect(hasRecord(root)).toBe(true);
  });

  it("is not followed when it is a link", async () => {
    const [root, outside] = [makeTree({ ".cape-r/.gitignore": "*" }), makeTree()];
    symlinkSync(join(outside, "x.db"), fileOf(root));
    await expect(openFabric(root)).rejects.toHaveProperty("code", "damaged-record");
    expect(readTree(outside)).toEqual({});
  });
});

describe("the format", () => {
  it("is refused, and left as it is, when it is newer", async () => {
    const root = await applied();
    sql(root, "PRAGMA user_version = 99");
    const before = readFileSync(fileOf(root));
    await expect(openFabric(root)).rejects.toThrow(/format 99.*Upgrade/);
    expect(readFileSync(fileOf(root))).toEqual(before);
  });

  it("is migrated in one step that keeps the data, or not at all", async () => {
    const file = join(makeTree(), "x.db");
    const [first, second] = ["CREATE TABLE t (a); INSERT INTO t VALUES (1)", "ALTER TABLE t ADD b DEFAULT 2"];
    (await Database.open(file, [first])).close();
    await expect(Database.open(file, [first, second, "NONSENSE"])).rejects.toThrow();
    const database = await Database.open(file, [first, second]);
    expect(database.all("SELECT * FROM t")).toEqual([{ a: 1, b: 2 }]);
    database.close();
  });

  it("does not let an event be rewritten", async () => {
    const root = await applied();
    expect(() => sql(root, "UPDATE events SET body = ''")).toThrow(/append-only/);
  });
});

describe("the store", () => {
  it("grows by about the changed file, and keeps every revision exact", async () => {
    const root = makeTree(Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`f${n}`, `file ${n}`])));
    const before = await finished(root);
    const text = noise(100_000);
    put(root, { f7: text });
    expect((await finished(root)) - before).toBeLessThan(135_000);
    const fabric = await open(root);
    expect(["1", "2"].map((id) => String(fabric.mission(id).read("f7").bytes))).toEqual(["file 7", text]);
  });

  it("knows a very large file by its hash, and says so if it has changed", async () => {
    const root = makeTree({ big: Buffer.alloc(5 << 20) });
    expect(await finished(root)).toBeLessThan(200_000);
    const mission = (await open(root)).mission();
    expect(mission.read("big").bytes.length).toBe(5 << 20);
    put(root, { big: "small" });
    expect(() => mission.read("big")).toThrow(/too large/);
  });

  it("answers status without reading the log", async () => {
    const root = await applied();
    sql(root, "DELETE FROM events");
    expect((await open(root)).status()).toMatchObject({ status: "complete", files: ["a"], events: 5 });
  });
});

describe("gc", () => {
  async function busyTree() {
    const root = makeTree({ same: "same" });
    for (let n = 1; n <= 5; n++) {
      put(root, { file: `${n}${noise(200_000)}` });
      await finished(root);
    }
    return { root, fabric: await open(root) };
  }

  it("forgets the oldest missions with their files and receipts, and leaves the rest whole", async () => {
    const { fabric } = await busyTree();
    const receipts = ["1", "4"].map((id) => fabric.mission(id).receiptFile);
    const { removed, bytesBefore, bytesAfter } = await fabric.gc({ keep: 2 });
    expect(removed).toEqual(["1", "2", "3"]);
    expect(bytesBefore - bytesAfter).toBeGreaterThan(550_000);
    expect(receipts.map(existsSync)).toEqual([false, true]);
    expect(["file", "same"].map((path) => String(fabric.mission("4").read(path).bytes)[0])).toEqual(["4", "s"]);
  });

  it("says on a dry run what it would forget, and forgets nothing", async () => {
    const { fabric } = await busyTree();
    const { removed } = await fabric.gc({ maxBytes: 450_000, dryRun: true });
    expect(removed).toEqual(["1", "2", "3", "4"]);
    expect(existsSync(fabric.mission("1").receiptFile)).toBe(true);
    expect((await fabric.gc({ maxBytes: 450_000 })).removed).toEqual(removed);
  });

  it("goes on until the store fits", async () => {
    const { fabric } = await busyTree();
    expect((await fabric.gc({ maxBytes: 450_000 })).bytesAfter).toBeLessThanOrEqual(450_000);
    expect(fabric.history().map(({ id }) => id)).toEqual(["5"]);
  });

  it("forgets no more after an abort that comes between two rounds", async () => {
    const { fabric } = await busyTree();
    const life = new AbortController();
    const watch = () => (fabric.history().length < 5 ? life.abort() : setImmediate(watch));
    watch();
    const collecting = fabric.gc({ keep: 4, maxBytes: 1, signal: life.signal });
    await expect(collecting).rejects.toHaveProperty("name", "AbortError");
    expect(fabric.history()).toHaveLength(4);
  });

  it("counts receipts, which can outweigh the record", async () => {
    const root = makeRepo({ a: "" });
    put(root, { uncommitted: noise(300_000) });
    for (let n = 0; n < 3; n++) await finished(root);
    const fabric = await open(root);
    for (const id of ["1", "2", "3"]) await fabric.mission(id).receipt();
    expect((await fabric.gc({ maxBytes: 1_000_000 })).removed).toEqual(["1", "2"]);
  });

  it("spares a mission that is running, and can start again from nothing", async () => {
    const { root, fabric } = await busyTree();
    const running = await fabric.startMission({ contract });
    const other = await open(root);
    await other.gc({ keep: 0 });
    expect(other.history().map(({ id }) => id)).toEqual([running.id]);
    running.end({ status: "failed" });
    expect((await other.gc({ keep: 0 })).bytesAfter).toBeLessThan(150_000);
    await fabric.startMission({ contract });
    put(root, { same: "changed" });
    expect(String(other.mission().read("same").bytes)).toBe("same");
  });
});
