import { relative } from "node:path";
import { branchWork, committedVersions, snapshot, uncommittedWork } from "@cape-r/workspace";
import type { Session, Work } from "./session.js";
import { ownFiles, readContract, type Setting } from "./setting.js";

/** Claude Code writes the first itself when the user grants a permission, and keeps its worktrees in the second. */
const NOT_THE_AGENTS = /^\.claude\/(?:settings\.local\.json$|worktrees(?:\/|$))/;

/** The session in the tree that the agent started in and, if it has entered one, in its worktree. */
export type Sessions = [atHome: Session, away?: Session];

/** What the agent has changed in the tree that it is in. */
export async function workIn(setting: Setting, [atHome, away]: Sessions, notes: string[]): Promise<Work> {
  const recorded = await (away ?? atHome).work(setting.signal);
  return own(recorded ?? (away && (await sinceTurnBegan(setting, atHome))) ?? (await sinceLastCommit(setting, notes)));
}

/** What an agent in a worktree has changed in the tree that it came from, if anything. */
export async function workAtHome({ root, home, signal }: Setting, [atHome, away]: Sessions): Promise<Work | undefined> {
  const work = away && (await atHome.work(signal));
  if (!work) return undefined;
  const paths = own(work).paths.filter((path) => !`${path}/`.startsWith(`${relative(home, root)}/`));
  return paths.length > 0 ? { ...work, paths } : undefined;
}

function own(work: Work): Work {
  return { ...work, paths: work.paths.filter((path) => !NOT_THE_AGENTS.test(path)) };
}

/** A worktree that was entered in mid-turn has no record. Its reflog tells where it stood, so commits count too. */
async function sinceTurnBegan({ root, signal }: Setting, atHome: Session): Promise<Work | undefined> {
  const start = atHome.start();
  if (!start) return undefined;
  // The reflog counts whole seconds.
  const before = new Date(start.at - 1000).toISOString().replace(/\.\d+/, "");
  const { commit, paths, untracked } = await branchWork(root, `HEAD@{${before}}`, { signal });
  return {
    contract: start.contract,
    paths: [...new Set([...paths, ...untracked])].sort(),
    before: (wanted) => committedVersions(root, commit, wanted),
  };
}

async function sinceLastCommit(setting: Setting, notes: string[]): Promise<Work> {
  const { root, signal } = setting;
  const contract = readContract(setting);
  const found = await uncommittedWork(root, await snapshot(root, { signal }));
  const judged = found ? "all uncommitted work was judged" : "only the criteria were checked";
  notes.push(`No SessionStart or UserPromptSubmit hook recorded where this work began, so ${judged}.`);
  if (!found) return { contract, paths: [], before: async () => new Map() };
  // A contract that was never committed is more likely the user's new one than the agent's.
  const files = found.files.filter(({ path, committed }) => committed || ownFiles(setting, [path]).length === 0);
  return {
    contract,
    paths: files.map(({ path }) => path),
    before: (paths) => committedVersions(root, found.commit, paths),
  };
}
