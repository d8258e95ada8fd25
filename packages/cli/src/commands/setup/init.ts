import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Outcome } from "../../command.js";
import { UsageError } from "../../errors.js";
import { nearby } from "../../terminal.js";
import { starterContract } from "./starter-contract.js";

export interface InitFlags {
  repo: string;
  output?: string;
  force?: boolean;
  dryRun?: boolean;
}

export async function init(goal: string | undefined, flags: InitFlags): Promise<Outcome> {
  const { parseContract } = await import("@cape-r/contract-ir");
  const { detectChecks } = await import("@cape-r/drafting");
  const { realRoot } = await import("@cape-r/workspace");
  const root = realRoot(flags.repo);
  const checks = detectChecks(root);
  const file = flags.output === "-" ? null : resolve(flags.output ?? join(root, "contract.yaml"));
  const own = file ? relative(root, file) : "contract.yaml";
  const text = starterContract({ goal, checks, names: namesIn(root), own: own.startsWith("../") ? undefined : own });
  const contract = parseContract(text, { source: "the new contract" });
  const written = file !== null && !flags.dryRun;
  const json = { file, written, text, contract };
  if (!written) return { json, text };

  save(file, text, flags.force);
  const proof = checks.map(({ run }) => run).join(", ");
  const repo = resolve(".") === root ? "" : ` --repo ${nearby(root)}`;
  const lines = [
    `Wrote ${nearby(file)}. ${proof ? `Its proof is: ${proof}` : "No tests were found, so add a criterion to it."}`,
    `${goal ? "Read it" : "Set its goal"}, then run: cape-r run --contract ${nearby(file)}${repo}`,
  ];
  return { json, text: lines.join("\n") };
}

/** What lies at the root and in src/, which is where the conventions show. */
function namesIn(root: string): string[] {
  const entries = readdirSync(root, { withFileTypes: true });
  const sources = entries.some((entry) => entry.name === "src" && entry.isDirectory())
    ? readdirSync(join(root, "src"))
    : [];
  return [...entries.map(({ name }) => name), ...sources.map((name) => `src/${name}`)].sort();
}

function save(file: string, text: string, force = false): void {
  try {
    writeFileSync(file, text, { flag: force ? "w" : "wx" });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EEXIST")
      throw new UsageError(
        "exists",
        `${file} is already there. Replace it with --force, or name another with --output.`,
      );
    if (code === "ENOENT")
      throw new UsageError("unwritable", `The folder ${dirname(file)} does not exist. Make it first.`);
    throw error;
  }
}
