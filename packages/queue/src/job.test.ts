import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { readFailure, writeFailure } from "./errors.js";
import { idOf, parseJob } from "./job.js";
import { liesUnder } from "./repository.js";
import { admit } from "./trust.js";

// Nothing in this file fetches: the addresses are only compared.
const contract = { goal: "Fix it", criteria: [{ run: "npm test" }] };
const JOB = { repo: "https://git.example/team/shop.git", commit: "a".repeat(40), contract };
const id = (changes: object) => idOf(parseJob({ ...JOB, ...changes }));

it("gives one id to a job however it is spelt, and another when any part differs", () => {
  const yaml = "\ufeff# a comment\r\ncriteria:\r\n  - run: npm test\r\ngoal: Fix it\r\n";
  const same = [
    { contract: yaml },
    { contract: Buffer.from(yaml, "utf16le") },
    { commit: "A".repeat(40) },
    { setup: " " },
  ];
  expect(new Set([{}, ...same].map(id)).size).toBe(1);
  const other = [
    { repo: "/srv/shop" },
    { commit: "b".repeat(40) },
    { setup: "make" },
    { contract: { ...contract, goal: "x" } },
  ];
  expect(new Set([{}, ...other].map(id)).size).toBe(5);
  expect(idOf(parseJob(JSON.parse(JSON.stringify(parseJob(JOB)))))).toBe(id({}));
});

it("keeps the ids of format 1, or an upgrade would run old jobs again", () => {
  expect(id({})).toBe("job-fc600c3c529d675ff9c9fb201eb3d6af");
});

it.each([
  [{ commit: "main" }, "commit is not a full hash"],
  [{ repo: "../shop" }, "repo is not an address"],
  [{ repo: "--upload-pack=x" }, "repo is not an address"],
  [{ repo: "ext::true" }, "repo is not an address"],
  [{ repo: "ssh://-oOption/x" }, "repo is not an address"],
  [{ repo: "https://git.example/team/%2e%2e/other" }, "repo is not an address"],
  [{ repo: "https://git.example/team/../other" }, 'has a ".."'],
  [{ repo: "https://me:hunter2@git.example/shop" }, /^(?!.*hunter2).*holds a login/],
  [{ setup: "x".repeat(10_001) }, "setup is wrong"],
  [{ branch: "main" }, "branch"],
  [{ contract: undefined }, "contract"],
  [{ contract: { goal: "Fix it" } }, "no criterion"],
])("refuses job %#", (changes, message) => {
  expect(() => id(changes)).toThrow(expect.objectContaining({ code: "bad-job" }));
  expect(() => id(changes)).toThrow(message);
});

it.each([
  ["https://git.example/team/shop.git", "https://git.example/team", true],
  ["https://git.example/team/shop.git", "https://git.example/team/shop", true],
  ["https://git.example/team/shop", "https://git.example/", true],
  ["git@git.example:team/shop.git", "git@git.example:", true],
  ["https://git.example/team-b/shop", "https://git.example/team", false],
  ["https://git.example.test/team/shop", "https://git.example", false],
  ["https://git.example:8443/team/shop", "https://git.example", false],
  ["https://git.example/shop", "/", false],
])("%s under %s: %s", (repo, place, expected) => {
  expect(liesUnder(parseJob({ ...JOB, repo }).repo, place)).toBe(expected);
});

it("judges a folder by where it really is", () => {
  const top = mkdtempSync(join(tmpdir(), "cape-job-"));
  onTestFinished(() => rmSync(top, { recursive: true }));
  for (const name of ["open/shop", "open-not"]) mkdirSync(join(top, name), { recursive: true });
  symlinkSync(join(top, "open-not"), join(top, "open/link"));
  const names = ["open/shop", "open", "open-not", "open/link", "open/../open-not"];
  expect(names.filter((name) => liesUnder(`${top}/${name}`, join(top, "open")))).toEqual(["open/shop", "open"]);
});

it("admits a job only if each thing that it asks for is allowed", () => {
  const sandbox = { network: true, env: ["TOKEN"], read: ["~/.m2"] };
  const job = parseJob({ ...JOB, setup: "npm ci", contract: { ...contract, sandbox } });
  const allowed = { repos: ["https://git.example/team"], setup: ["npm ci"], ...sandbox };
  expect(() => admit(job, allowed)).not.toThrow();
  expect(() => admit(job, { ...allowed, setup: ["*"] })).not.toThrow();
  const less = {
    repo: { repos: ["/srv"] },
    setup: { setup: ["npm"] },
    network: { network: false },
    env: { env: [] },
    read: { read: ["~"] },
  };
  for (const [flag, change] of Object.entries(less))
    expect(() => admit(job, { ...allowed, ...change })).toThrow(`(--allow-${flag}). Change`);
});

it("holds a contract's own setup to the same grants, and its bounds to the worker's", () => {
  const admitting = (keys, allowed) => () =>
    admit(parseJob({ ...JOB, contract: { ...contract, ...keys } }), {
      repos: ["https://git.example/team"],
      ...allowed,
    });
  const grants = { network: true, env: ["TOKEN"], read: ["~/.npmrc"] };
  const setup = { run: "npm ci", ...grants };
  expect(admitting({ setup, sandbox: { memoryMB: 64 } }, grants)).not.toThrow();
  expect(admitting({ setup })).toThrow(/--allow-network.*--allow-env.*--allow-read/);
  expect(admitting({ sandbox: { memoryMB: 2 ** 40 } })).toThrow("sandbox.memoryMB of at most");
});

it("reads back any failure that it wrote", () => {
  const failures = fc.record({ code: fc.stringMatching(/^[a-z][a-z-]*$/), message: fc.string({ unit: "binary" }) });
  fc.assert(
    fc.property(failures, (failure) => void expect(readFailure(writeFailure(failure))).toEqual(failure)),
    { seed: 1 },
  );
  expect(readFailure("job stalled more than allowable limit").code).toBe("stalled");
});
