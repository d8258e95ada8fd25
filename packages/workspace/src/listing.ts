import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { tolerating } from "./errors.js";
import { readGit, records } from "./git.js";
import { isReserved, statOf } from "./paths.js";

/**
 * The paths under a folder that are tracked or not ignored. git answers where it can, since only it knows what is
 * tracked. A nested repository is listed as one path, for the caller to list in turn.
 */
export async function listPaths(folder: string): Promise<string[]> {
  const listed = records(await readGit(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]));
  // git also lists nothing in a folder that an enclosing repository ignores.
  const paths = listed.map((path) => (path.endsWith("/") ? path.slice(0, -1) : path)).filter((path) => path !== ".");
  if (paths.length === 0) walk(folder, "", [], paths);
  return paths;
}

/** One `.gitignore`, and the folder that it speaks for. */
interface Rules {
  prefix: string;
  patterns: Ignore;
}

function walk(root: string, prefix: string, inherited: readonly Rules[], found: string[]): void {
  const folder = join(root, prefix);
  const gone = ["ENOENT", "ENOTDIR", "EACCES"];
  const entries = tolerating(gone, () => readdirSync(folder, { withFileTypes: true })) ?? [];
  const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
  const text = hasRules ? tolerating(gone, () => readFileSync(join(folder, ".gitignore"), "utf8")) : undefined;
  const rules = text ? [...inherited, { prefix, patterns: compile(text) }] : inherited;
  for (const entry of entries) {
    const path = prefix + entry.name;
    if (isReserved(entry.name) || isIgnored(rules, entry.isDirectory() ? `${path}/` : path)) continue;
    if (!entry.isDirectory() || statOf(join(root, path, ".git"))) found.push(path);
    else walk(root, `${path}/`, reopened(rules, path), found);
  }
}

function compile(text: string): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(text.replace(/^\ufeff/, ""));
}

/** The nearest `.gitignore` that has a say decides. */
function isIgnored(rules: readonly Rules[], path: string): boolean {
  for (const { prefix, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** When a nearer file lets a folder back in, the outer one that excluded it must stop excluding what is under it. */
function reopened(rules: readonly Rules[], folder: string): Rules[] {
  return rules.map(({ prefix, patterns }) => {
    const path = `${folder.slice(prefix.length)}/`;
    if (!patterns.ignores(path)) return { prefix, patterns };
    const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { prefix, patterns: compile("").add(patterns).add(exception) };
  });
}
