import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Contract, parseContract } from "@cape-r/contract-ir";
import type { Reason } from "@cape-r/validator";
import { realRoot, resolvePath } from "@cape-r/workspace";
import { HookError } from "./errors.js";
import { checkoutOf, worktreeAt } from "./worktree.js";

const MAX_CONTRACT_BYTES = 1 << 20;

/** Where agents are told to run hooks. */
const HOOK_SETTINGS = /^\.claude\/settings(?:\.local)?\.json$|^\.codex\/(?:hooks\.json|config\.toml)$/i;

/** What to hold an agent to. */
export interface HookOptions {
  /** The contract's file. A relative path starts at the root. */
  contractFile: string;
  /** By default `CLAUDE_PROJECT_DIR`, or else the top of the git repository that the agent is in, or else its folder. */
  root?: string;
  /** Folders outside the root that the agent may write, besides those for Claude Code's plans and memory. */
  outside?: readonly string[];
  signal?: AbortSignal;
}

export interface Setting extends HookOptions {
  /** The tree that the agent is in: `home`, or a worktree that it has entered. */
  root: string;
  /** The tree that the session began in, which has the contract. */
  home: string;
}

export function settingOf(options: HookOptions, cwd: string): Setting {
  const home = realRoot(options.root ?? (process.env.CLAUDE_PROJECT_DIR || checkoutOf(resolve(cwd)) || cwd));
  const root = realRoot(worktreeAt(resolve(cwd), home) ?? home);
  return { ...options, root, home, contractFile: resolve(home, options.contractFile) };
}

export function atHome(setting: Setting): Setting {
  return { ...setting, root: setting.home };
}

/** The trees that are watched, `home` first. */
export function rootsOf({ home, root }: Setting): string[] {
  return [...new Set([home, root])];
}

export function readContract({ root, contractFile }: Setting): Contract {
  const stats = statSync(contractFile, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_CONTRACT_BYTES)
    throw new HookError("unreadable", `The contract ${contractFile} is missing, or is not a file of at most 1 MiB.`);
  return parseContract(readFileSync(contractFile), { source: contractFile, root });
}

/** Refuses those of these paths through which the agent could loosen its own contract. */
export function ownFiles({ home, contractFile }: Setting, paths: readonly string[]): Reason[] {
  const contract = [false, true].map((follow) => resolvePath(home, contractFile, { follow }));
  return paths
    .filter((path) => HOOK_SETTINGS.test(path) || contract.some((found) => found.ok && found.path === path))
    .map((path) => ({
      code: "protected",
      message: `${path} sets the rules for this work. Leave it to the user.`,
      path,
    }));
}
