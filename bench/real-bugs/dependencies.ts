import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../repair/releases.js";
import { PACKAGES } from "./packages.js";

// Each client checks the pinned digests itself, and runs none of what it installs.
const NPM = {
  lock: "package-lock.json",
  folder: "node_modules",
  command: "npm ci --ignore-scripts --no-audit --no-fund --loglevel=error",
};
const PIP = {
  lock: "requirements.txt",
  folder: "site-packages",
  command:
    "python3 -m pip install --quiet --require-hashes --only-binary=:all: --no-deps --target site-packages -r requirements.txt",
};

/** Installs a pinned set once, and links it into a tree. Returns the folder that checks must be allowed to read. */
export function linkDependencies(name: string, root: string): string {
  const pins = join(import.meta.dirname, "dependencies", name);
  const { lock, folder, command } = existsSync(join(pins, NPM.lock)) ? NPM : PIP;
  const users = PACKAGES.filter((each) => each.dependencies === name).map((each) => each.package);
  const key = createHash("sha256")
    .update(readFileSync(join(pins, lock)))
    .update(users.join())
    .digest("hex");
  const installed = cached(`dependencies-${name}-${key.slice(0, 12)}`, (cwd) => {
    cpSync(pins, cwd, { recursive: true });
    execFileSync("sh", ["-c", command], { cwd, stdio: ["ignore", "ignore", "inherit"] });
    // A test runner may itself depend on a package under test, and that copy holds the answers.
    for (const user of users) rmSync(join(cwd, folder, user), { recursive: true, force: true });
  });
  // A link for each entry leaves the folder itself writable, which Vite needs.
  mkdirSync(join(root, folder));
  for (const entry of readdirSync(join(installed, folder))) {
    symlinkSync(join(installed, folder, entry), join(root, folder, entry));
  }
  appendFileSync(join(root, ".gitignore"), `\n/${folder}\n`);
  return installed;
}
