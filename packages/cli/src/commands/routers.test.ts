import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { TINY, writeCheckpoint } from "../../../inference/test/random-checkpoint.js";
import { useScratch } from "../../../inference/test/scratch.js";
import { cape } from "../../test/cape.js";
import { plotOf } from "./routers/plot.js";
import { tableOf } from "./routers/table.js";

const scratch = useScratch();
const BROKEN = "export function double(n) {\n  return n + 2;\n}";
const CONTRACT = "goal: Fix double\ncriteria: node test.mjs\nlimits: { repairs: 0, transactions: 2, tokens: 2000 }\n";

function folderOf(files: Record<string, string>) {
  const folder = scratch("set");
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const mission = (name: string) => ({
  [`${name}/contract.yaml`]: CONTRACT,
  [`${name}/double.mjs`]: `${BROKEN}\n`,
  [`${name}/test.mjs`]:
    'import { equal } from "assert";\nimport { double } from "./double.mjs";\nequal(double(5), 10);\n',
});

describe("tableOf", () => {
  it("gives a row for each router, and names the missions that it left undone", () => {
    const costs = { missions: 2, modelMs: 3000, wallMs: 4000, layersRead: 1200, layersWritten: 30, scratchTokens: 0 };
    const trials = (status: string) => ["a", "b"].map((mission) => ({ mission, status }));
    const table = tableOf([
      { router: "deep", complete: 2, ...costs, trials: trials("complete") },
      { router: "shallow", complete: 0, ...costs, trials: trials("failed") },
    ]);
    expect(table).toMatch(/^deep +2 of 2 +3\.0 +1\.5 .*^shallow +0 of 2 +3\.0 +- .*under shallow: a, b$/ms);
    expect(table).not.toContain("under deep");
  });

  it("says how far each figure can be trusted", () => {
    const costs = {
      missions: 2,
      complete: 1,
      modelMs: 1,
      wallMs: 1,
      layersRead: 1,
      layersWritten: 1,
      scratchTokens: 0,
    };
    const intervals = { completion: { low: 0.095, high: 0.9 }, timeRatio: { low: 0.5, high: 1.25, baseline: "L2" } };
    expect(tableOf([{ router: "mine", ...costs, ...intervals, trials: [] }])).toContain(
      "mine completes 10% to 90%, in 0.50 to 1.25 of the model time of L2.",
    );
  });
});

describe("plotOf", () => {
  const centres = (svg: string) =>
    [...svg.matchAll(/<circle cx="(\d+)" cy="(\d+)"/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));

  it("puts a faster router to the left, and one that completes more higher up", () => {
    const [fast, , thorough] = centres(
      plotOf([
        { router: "fast", missions: 10, complete: 4, modelMs: 20_000 },
        { router: "thorough", missions: 10, complete: 9, modelMs: 90_000 },
      ]),
    );
    expect(fast.x).toBeLessThan(thorough.x);
    expect(thorough.y).toBeLessThan(fast.y);
  });

  it("keeps a name as text, and draws a router that cost nothing", () => {
    const svg = plotOf([{ router: "<script>&\u0000", missions: 1, complete: 0, modelMs: 0 }]);
    expect(svg).toContain(">&#60;script&#62;&#38;?<");
    expect(centres(svg)).toHaveLength(2);
    expect(svg).not.toMatch(/NaN|Infinity/);
  });
});

describe("cape-r routers compare", () => {
  const model = writeCheckpoint(scratch("tiny"), {
    ...TINY.llama,
    num_hidden_layers: 2,
    max_position_embeddings: 4096,
  });

  it("compares a built-in router with a user's own, and plots them", () => {
    const cwd = folderOf({
      ...mission("missions/a"),
      "mine.mjs":
        'export default { name: "mine", route: async () => ({ level: "L1", scratch: 0, reason: "always" }) };',
      "gate.mjs": 'export default { name: "uncertified", confidence: () => 1 };',
    });
    const routers = [
      "--router",
      "L2",
      "--router",
      "mine.mjs",
      "--seeds",
      "7",
      "--trace",
      "traces",
      "--gate",
      "gate.mjs",
    ];
    const args = ["routers", "compare", "missions", ...routers, "--model", model, "--plot", "plot.svg", "--json"];
    const { status, json, stderr } = cape(args, { cwd });
    expect([status, stderr]).toEqual([0, expect.stringContaining("not calibrated")]);
    expect(stderr).toMatch(/Tracing adds model time.*never asked. Run `cape-r model certify/s);
    const [{ layersRead, layersWritten, outputTokens }] = json.routers;
    expect(Math.min(layersRead, layersWritten)).toBeGreaterThan(outputTokens);
    expect(json.routers).toMatchObject([
      { router: "L2", missions: 1, complete: 0, trials: [{ seed: 7 }] },
      { router: "mine.mjs", missions: 1, complete: 0 },
    ]);
    expect(readFileSync(join(cwd, "plot.svg"), "utf8")).toContain(">mine.mjs<");
    expect(readdirSync(join(cwd, "traces"))).toHaveLength(2);
    expect(existsSync(join(cwd, "missions/a/.cape-r"))).toBe(false);
  });

  it("shows what the earlier routers did, when a later one throws", () => {
    const cwd = folderOf({
      ...mission("missions/a"),
      "bad.mjs": 'export default { name: "bad", route() { throw new Error("oops"); } };',
    });
    const args = ["missions", "--router", "L2", "--router", "bad.mjs", "--model", model, "--json"];
    const { json, stderr } = cape(["routers", "compare", ...args], { cwd });
    expect(json.error.message).toMatch(/bad.mjs, a: .*oops/);
    expect(stderr).toMatch(/This much was finished:.*L2 +0 of 1/s);
  });

  it.each([
    [["nowhere"], "unreadable", /Cannot list nowhere/],
    [["missions/a"], "no-missions", /holds no mission/],
    [["."], "no-contract", /has no contract/],
    [["missions", "--router", "L3"], "bad-router", /no router L3\. Give auto/],
    [["missions", "--gate", "missions/a/double.mjs"], "bad-gate", /is not a gate/],
    [["missions", "--plot", "nowhere/plot.svg"], "unwritable", /--plot nowhere/],
  ])("refuses %j before it loads a model", (args, code, message) => {
    const cwd = folderOf(mission("missions/a"));
    const { status, json } = cape(["routers", "compare", ...args, "--model", "./absent", "--json"], { cwd });
    expect([status, json.error]).toEqual([2, { code, message: expect.stringMatching(message) }]);
  });
});
