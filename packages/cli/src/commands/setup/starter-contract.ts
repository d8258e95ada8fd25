import type { DetectedCheck } from "@cape-r/executor";

export interface Project {
  goal: string | undefined;
  checks: readonly DetectedCheck[];
  /** Root-relative paths of files and folders. */
  names: readonly string[];
  /** Where the contract itself will lie, if that is in the tree. */
  own?: string;
}

const SOURCES = /^(src|lib|app|apps|packages|crates|cmd|internal|pkg)$/;
const NOT_BY_HAND = /^([\w-]+\.lock|package-lock\.json|pnpm-lock\.yaml|go\.sum|vendor|third_party|\.github)$/;
const SECRETS = /^(\.env(?!.*\.(example|sample|template)$)(\.[\w.-]+)?|[\w.-]+\.(pem|key)|\.?secrets)$/;
const ENTRY = /^(src\/)?index\.[cm]?[jt]s$/;

/** A contract as YAML. What the project shows for certain is in force, and the other keys are there as comments. */
export function starterContract({ goal, checks, names, own }: Project): string {
  const found = (pattern: RegExp): string[] => names.filter((name) => pattern.test(name)).map((name) => `./${name}`);
  const [sources, denied, hidden] = [found(SOURCES), found(NOT_BY_HAND), found(SECRETS)];
  if (own) denied.push(`./${own.replace(/[*?[\]{}\\]/g, "?")}`);
  const entry = names.findLast((name) => ENTRY.test(name)) ?? "src/index.ts";
  const rule = (key: string, globs: string[], example: string): string =>
    globs.length > 0 ? `${key}: ${list(globs)}` : `# ${key}: ${list([example])}`;
  const criteria = checks.map(({ id, run }) => `- { id: ${id}, run: ${quote(run)}, timeoutSeconds: 120 }`);

  return `# A CAPE-R contract: what a mission is for, what it may touch, and what counts as done.

# One well-defined change. Name the file or the symbol if you know it.
goal: ${quote(goal?.trim() || "Make the failing tests pass.")}

# Prose for the model. Only the keys below are enforced.
# constraints: ["Keep the public API as it is."]

# The proof. Every criterion must hold on the changed tree, and one should fail today.
criteria:
  ${criteria.join("\n  ") || '# - { id: tests, run: "make test", timeoutSeconds: 120 }'}
  # Existing callers of a TypeScript or JavaScript entry must still compile:
  # - { id: api, keepsApi: ${quote(entry)} }

# Globs work as in .gitignore.
scope:
  # All that may be written. Without it, everything may.
  # write: ${list(sources.length > 0 ? sources : ["./src"])}
  # Never written.
  ${rule("deny", denied, "./generated")}
  # Never read or shown, and absent while checks run.
  ${rule("hide", hidden, ".env*")}
  # Existing tests, and whatever decides how they run, are protected unless they are named here.
  # unprotect: ["./test/fixtures"]

# In the sandbox, checks get no network, few variables and a masked home. Grant what they need.
# sandbox: { network: true, env: [DATABASE_URL], read: ["../fixtures"] }

# Installs dependencies before the checks, and again when an edit changes them.
# setup: { run: npm install, network: true }

# What the mission may spend.
# limits: { repairs: 3, seconds: 900 }
`;
}

/** A JSON string is a YAML one, once the few characters that YAML does not allow raw are escaped too. */
function quote(text: string): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff]/g, escaped);
}

function list(items: string[]): string {
  return `[${items.map(quote).join(", ")}]`;
}
