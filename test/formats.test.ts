// Each sample in formats/ was saved by the version that first wrote its format, and every later one has to open it.
// Never write one again: a new format gets a new sample. The record's and the receipt's are with state-fabric.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { contractHash, parseContract, scopeRefusal } from "@cape-r/contract-ir";
import { PrefixCache } from "@cape-r/hspc-cache";
import { loadModel } from "@cape-r/inference";
import { apply } from "@cape-r/validator";
import { recover } from "@cape-r/workspace";
import { describe, expect, it } from "vitest";
import { makeTree, readTree } from "../packages/workspace/test/tree.js";

const sample = (name) => join(import.meta.dirname, "formats", name);

describe("format 1", () => {
  it("of a contract keeps its meaning and its hash, which receipts hold", () => {
    const contract = parseContract(readFileSync(sample("contract-1.yaml")));
    expect(contractHash(contract)).toBe("sha256:7d9700b0fbb912cf893f1384f38c1215482dc733bc8b861233f540260800a86d");
    const paths = ["src/auth/token.ts", "src/billing/tax.ts", "src/.env", "src/.env.example", "README.md"];
    expect(paths.filter((path) => !scopeRefusal(contract, path))).toEqual(["src/auth/token.ts", "src/.env.example"]);
  });

  it("of an edit makes the same change", async () => {
    const cart = "class Cart {\n  total() {\n    return sum + tax;\n  }\n}\n";
    const root = makeTree({ "cart.js": cart, "a.txt": "a\n", "old.txt": "old\n" });
    const verdict = await apply({ root, contract: "goal: Tidy up.", edit: readFileSync(sample("edit-1.json")) });
    expect(verdict.reasons).toEqual([]);
    expect(readTree(root)).toEqual({
      "cart.js": cart.replace("tax", "tax - discount"),
      "tax.js": "export const RATE = 0.2;\n",
      "b.txt": "a\n",
    });
  });

  it("of the journal of a write that was killed halfway is rolled back", async () => {
    const root = makeTree({ "a.txt": "new a\n", "b.txt": "old b\n" });
    cpSync(sample("journal-1"), join(root, ".cape-r/journal"), { recursive: true });
    expect(await recover(root)).toMatchObject({ outcome: "rolled-back", kept: [] });
    expect(readTree(root)).toEqual({ "a.txt": "old a\n", "b.txt": "old b\n", "gone.txt": "gone\n" });
    expect(existsSync(join(root, ".cape-r/journal"))).toBe(false);
  });

  it("of the prefix cache's files is a hit", async () => {
    const folder = makeTree();
    cpSync(sample("prefixes-1"), folder, { recursive: true });
    const cache = await PrefixCache.open({
      model: "sample",
      maxBytes: 1e6,
      disk: { folder, maxBytes: 1e6, secret: "sample" },
    });
    const { length, spans } = await cache.lookup([10, 11, 12, 99]);
    expect([length, [...spans[0].rows], spans[0].snapshot]).toEqual([3, [1, 2, 3], { sum: 6 }]);
  });

  // The model has two tiny layers of seeded random numbers.
  it("of an export loads, and gives the same log-probabilities", async () => {
    const folder = makeTree();
    execFileSync("tar", ["-xzf", sample("export-1.tar.gz"), "-C", folder]);
    const model = await loadModel({ model: folder, threads: 1 });
    expect(model.leads).toBe(false);
    const { positions } = await model.score({ prompt: "Hello", continuation: "abcd" }).finally(() => model.dispose());
    expect(positions.map(({ logProbability }) => logProbability)).toEqual(
      [-7.4832, -7.7074].map((value) => expect.closeTo(value, 3)),
    );
  });
});

it("version 2 of an export loads, and gives the same log-probabilities", async () => {
  const folder = makeTree();
  execFileSync("tar", ["-xzf", sample("export-2.tar.gz"), "-C", folder]);
  const model = await loadModel({ model: folder, threads: 1 });
  const { positions } = await model.score({ prompt: "Hello", continuation: "abcdefg" }).finally(() => model.dispose());
  // Its activations are rounded to whole numbers, and another processor may round a close one the other way.
  expect(positions.map(({ logProbability }) => logProbability)).toEqual(
    [-5.6632, -7.8343, -5.0552, -6.9668, -6.553].map((value) => expect.closeTo(value, 1)),
  );
});
