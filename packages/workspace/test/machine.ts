import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { put } from "./tree.js";

export const works = (program: string, ...args: string[]) => spawnSync(program, args).status === 0;
export const has = (program: string) => works("sh", "-c", `command -v ${program}`);
export const hasSandbox = works("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true");

/** The three ways in which a candidate is made. */
export const METHODS = [
  { name: "the sandbox", isolation: "sandbox", old: false },
  { name: "a sandbox without overlays", isolation: "sandbox", old: true },
  { name: "a copy", isolation: "copy", old: false },
] as const;

/** A tree, a home folder and a temporary folder side by side, for one test. */
export function machine({ old = false } = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "cape-machine-")));
  const [root, home, tmp] = [`${base}/my repo`, `${base}/home`, `${base}/tmp`];
  for (const folder of [root, home, tmp]) fs.mkdirSync(folder);
  vi.stubEnv("RUSTUP_HOME", process.env.RUSTUP_HOME ?? `${os.homedir()}/.rustup`);
  for (const [name, value] of Object.entries({ HOME: home, TMPDIR: tmp, CAPE_ISOLATION: "" })) vi.stubEnv(name, value);
  for (const name of ["MAVEN_OPTS", "GRADLE_USER_HOME", "CARGO_HOME", "GOPATH"]) vi.stubEnv(name, undefined);
  if (old) installBubblewrap(base, "*--tmp-overlay*");
  onTestFinished(() => {
    vi.unstubAllEnvs();
    spawnSync("chmod", ["-R", "u+rwX", base]);
    fs.rmSync(base, { recursive: true, force: true });
  });
  return { base, root, home, tmp };
}

/** Puts a bubblewrap first on PATH that has no overlays, as before 0.11, or that does not work at all. */
export function installBubblewrap(base: string, refusesWhen: string, saying = "no") {
  const real = spawnSync("sh", ["-c", "command -v bwrap"], { encoding: "utf8" }).stdout.trim();
  const script = `#!/bin/sh\ncase "$*" in ${refusesWhen}) echo "bwrap: ${saying}" >&2; exit 1;; esac\nexec ${real} "$@"\n`;
  put(base, { "shim/bwrap": script });
  fs.chmodSync(`${base}/shim/bwrap`, 0o755);
  vi.stubEnv("PATH", `${base}/shim:${process.env.PATH}`);
}
