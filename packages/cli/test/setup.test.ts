import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseContract } from "@cape-r/contract-ir";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TINY, writeCheckpoint } from "../../inference/test/random-checkpoint.js";
import { useScratch } from "../../inference/test/scratch.js";
import { makeTree, readTree } from "../../state-fabric/test/record.js";
import { starterContract } from "../src/commands/setup/starter-contract.js";
import { cape } from "./cape.js";

const scratch = useScratch();
const model = writeCheckpoint(scratch("tiny"), TINY.llama);
const withCache = () => ({
  CAPE_CACHE: scratch("cache"),
  HF_HOME: scratch("hub"),
  HF_HUB_CACHE: "",
  CAPE_MODEL: model,
});

describe("doctor", () => {
  const doctor = (root, env) => {
    const { status, json } = cape(["doctor", "--repo", root, "--json"], { env });
    return { exit: status, ...Object.fromEntries(json.checks.map((check) => [check.name, check])) };
  };

  it("follows a model from its name to its export, and leaves the tree alone", () => {
    const [root, env] = [makeTree(), withCache()];
    expect(doctor(root, { ...env, CAPE_MODEL: "" }).model).toMatchObject({
      status: "warn",
      found: expect.stringContaining("not downloaded"),
    });
    expect(doctor(root, env).model.found).toBe("tiny is not exported yet");
    cape(["model", "export"], { env });
    const ok = { status: "ok" };
    expect(doctor(root, env)).toMatchObject({ exit: 0, node: ok, memory: ok, model: ok, largest: ok, store: ok });
    expect([readdirSync(root), existsSync(env.HF_HOME)]).toEqual([[], false]);
  });

  it("says how to mend a model, a sandbox and a record, all in one run", () => {
    const root = makeTree({ ".cape-r/record.db": "not a database".repeat(99), "half.gguf": "GGUF" });
    const env = { ...withCache(), CAPE_MODEL: join(root, "half.gguf"), PATH: makeTree(), CAPE_ISOLATION: "" };
    expect(doctor(root, env)).toMatchObject({
      exit: 1,
      model: { status: "fail", fix: expect.stringContaining("download or copy it again") },
      sandbox: { status: "warn", fix: expect.stringMatching(/bubblewrap|Linux/) },
      store: { status: "fail", fix: expect.stringContaining("gc --reset") },
    });
  });
});

describe("init", () => {
  const PROJECT = {
    "package.json": JSON.stringify({ scripts: { test: "node --test" } }),
    "package-lock.json": "{}",
    "src/index.ts": "export {};\n",
    ".env": "KEY=1\n",
    ".env.example": "KEY=\n",
  };

  it("writes what it finds, and every commented key works once it is put in force", () => {
    const root = makeTree(PROJECT);
    expect(cape(["init", "Fix: the total"], { cwd: root }).stdout).toContain("cape-r run --contract contract.yaml\n");
    const text = readFileSync(join(root, "contract.yaml"), "utf8");
    expect(parseContract(text)).toMatchObject({
      goal: "Fix: the total",
      criteria: [{ run: "npm test" }],
      scope: {
        deny: ["package-lock.json", "contract.yaml"].map((name) => expect.stringContaining(name)),
        hide: [expect.stringMatching(/\.env$/)],
      },
    });
    const everything = parseContract(text.replace(/# (?=- |[a-z]+:)/g, ""));
    expect(everything).toMatchObject({ criteria: [{}, { keepsApi: "src/index.ts" }], sandbox: { network: true } });
  });

  it("replaces a file only when forced, and writes none on a dry run or to -", () => {
    const root = makeTree({ "contract.yaml": "mine" });
    const init = (...flags) => cape(["init", "--repo", root, ...flags]);
    expect(init("--json")).toMatchObject({ status: 2, json: { error: { code: "exists" } } });
    expect(parseContract(init("--dry-run", "--force").stdout)).toEqual(parseContract(init("-o", "-").stdout));
    expect(readTree(root)).toEqual({ "contract.yaml": "mine" });
    expect(init("--force").stdout).toContain("No tests were found");
    expect(parseContract(readTree(root)["contract.yaml"]).criteria).toEqual([]);
  });

  it("keeps any goal as text", () => {
    const goals = fc.string({ unit: "binary", minLength: 1 }).map((text) => `Fix ${text}.`);
    const kept = (goal) => {
      expect(parseContract(starterContract({ goal, checks: [], names: [] }))).toEqual(parseContract({ goal }));
    };
    fc.assert(fc.property(goals, kept), { seed: 1 });
  });
});

describe("model list and remove", () => {
  it("show each export, and delete only what is named, with its calibration", () => {
    const env = withCache();
    const run = (...args) => cape(["model", ...args, "--json"], { env });
    expect(run("list").json.models).toEqual([]);
    const { folder } = run("export").json;
    const other = run("export", "--precision", "fp32").json.folder;
    const cache = dirname(folder);
    writeFileSync(join(folder, "calibration.json"), "{}");
    writeFileSync(join(cache, "notes.txt"), "mine");
    const before = readdirSync(cache);
    const { models } = run("list").json;
    expect(models.map(({ info }) => info.precision)).toEqual(["int8", "fp32"]);

    expect(run("remove", "tiny", "--dry-run").json.removed).toEqual(models);
    for (const names of [[], ["tiny", "huge"], [".."], ["tiny", "--all"]])
      expect(run("remove", ...names).status).toBe(2);
    expect(readdirSync(cache)).toEqual(before);
    expect(run("remove", models[0].id).status).toBe(0);
    expect(readdirSync(cache).map((name) => join(cache, name))).toEqual([other, join(cache, "notes.txt")]);
  });

  it("clear an unfinished or damaged export, and follow no link", () => {
    const env = withCache();
    const { folder } = cape(["model", "export", "--json"], { env }).json;
    const outside = makeTree({ "keep.txt": "mine" });
    rmSync(join(folder, "head.onnx"));
    symlinkSync(outside, join(folder, "link"));
    mkdirSync(join(dirname(folder), `.${"a".repeat(20)}-default-v1.partial-1`));
    expect(cape(["model", "list"], { env }).stdout.match(/^\(unusable\)/gm)).toHaveLength(2);
    cape(["model", "remove", "--all"], { env });
    expect([readdirSync(dirname(folder)), readTree(outside)]).toEqual([[], { "keep.txt": "mine" }]);
  });
});
