import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";

export const works = (program, ...args) => spawnSync(program, args).status === 0;
export const hasSandbox = works("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true");

export const lines = (...all) => `${all.join("\n")}\n`;
export const ops = (...all) => ({ ops: all });
export const replace = (file, old, text) => ({ op: "replace", path: file, old, new: text });
export const create = (file, content = "x\n") => ({ op: "create", path: file, content });
export const codes = (verdict) => verdict.reasons.map((reason) => reason.code);
export const running = (run, rest = {}) => ({ goal: "Fix it.", criteria: [{ id: "tests", run }], ...rest });

/** Notes each run that a validator starts. */
export function recorder() {
  const runs = [];
  return { runs, onEvent: (event) => event.type === "check-started" && runs.push(`${event.criterion} ${event.on}`) };
}

/** A project whose `area` is wrong: of its three tests, "wide" fails. */
export const AREA = {
  "package.json": '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/area.js": "export const area = (w, h) => w + h;\n",
  "test/area.test.js": lines(
    'import assert from "node:assert";',
    'import { test } from "node:test";',
    'import { area } from "../src/area.js";',
    'test("square", () => assert.equal(area(2, 2), 4));',
    'test("empty", () => assert.equal(area(0, 0), 0));',
    'test("wide", () => assert.equal(area(5, 2), 10));',
  ),
};
export const FIX = ops(replace("src/area.js", "w + h", "w * h"));

/** Makes a tree that lasts for one test, with a temporary folder of its own beside it. */
export function project(files) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cape-validator-")));
  const root = path.join(base, "repo");
  for (const folder of [root, path.join(base, "tmp")]) fs.mkdirSync(folder);
  vi.stubEnv("TMPDIR", path.join(base, "tmp"));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(base, { recursive: true, force: true });
  });
  write(root, files);
  return root;
}

/** An entry is text or `{ link }`. */
export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content.link === undefined || typeof content === "string") fs.writeFileSync(file, content);
    else fs.symlinkSync(content.link, file);
  }
}

/** Every file, link and folder beside and under the root, but for CAPE-R's own. */
export function contents(root, folder = path.dirname(root), found = {}) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    const name = path.relative(root, file);
    if (name === "../tmp" || name === ".cape-r") continue;
    if (entry.isDirectory()) contents(root, file, Object.assign(found, { [`${name}/`]: "" }));
    else found[name] = entry.isSymbolicLink() ? `link to ${fs.readlinkSync(file)}` : fs.readFileSync(file, "latin1");
  }
  return found;
}

export function commit(root) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: root });
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "start");
}
