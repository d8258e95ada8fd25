import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { startChild } from "../../workspace/test/child.js";
import { makeTree, open, readTree } from "../test/record.js";

it("survives a seeded run of kills at random points", () => {
  const cwd = fileURLToPath(new URL("../../..", import.meta.url));
  const args = ["--import", "tsx", "bench/soak.ts", "--kills", "20", "--seed", "7", "--json"];
  expect(JSON.parse(execFileSync(process.execPath, args, { cwd, encoding: "utf8" })).kills).toBe(20);
});

it("agrees with the tree after an apply is killed before, during or after its write", async () => {
  const seen = new Set();
  // Once the write has begun, every call is tried: only one of them leaves it to be completed.
  for (let killAt = 12, killed = true; killed; killAt += seen.has("failed rolled-back") ? 1 : 2) {
    const root = makeTree({ a: "1", b: "1", c: "1" });
    const body = `const fabric = await lib.openFabric(${JSON.stringify(root)});
      const changes = ["a", "b", "c"].map((path) => change(path, "1", "2"));
      await fabric.recordApply({ contract: { goal: "Go." }, changes, evidence: [], diff: "" });`;
    ({ killed } = await startChild(new URL("../dist/index.js", import.meta.url), body, { killAt }).ended);
    const fabric = await open(root);
    const text = fabric.status()?.status === "complete" ? "2" : "1";
    expect(readTree(root)).toEqual({ a: text, b: text, c: text });
    seen.add(`${fabric.status()?.status} ${fabric.recovery?.outcome}`);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["failed rolled-back", "complete completed", "complete undefined"]));
});
