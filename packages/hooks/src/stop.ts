import { warningsIn } from "@cape-r/contract-ir";
import { type InPlaceOptions, validateInPlace } from "@cape-r/validator";
import { committedVersions, snapshot, uncommittedWork } from "@cape-r/workspace";
import { block, type HookAnswer, listReasons, NO_OBJECTION, tellUser } from "./answer.js";
import type { Payload } from "./payload.js";
import { Session, type Work } from "./session.js";
import { ownFiles, readContract, type Setting } from "./setting.js";

/** Claude Code writes this itself when the user grants a permission. */
const THE_USERS = ".claude/settings.local.json";

/** Sends the agent back while its work breaks the contract, up to `limits.repairs` times in a row. */
export async function checkStop(payload: Payload, setting: Setting): Promise<HookAnswer> {
  const { root, signal } = setting;
  const session = new Session(root, payload.session);
  const notes: string[] = [];
  const work = (await session.work(signal)) ?? (await sinceLastCommit(setting, notes));
  const paths = work.paths.filter((path) => path !== THE_USERS);
  const onEvent: InPlaceOptions["onEvent"] = (event) => event.type === "unconfined" && notes.push(event.message);
  const own = ownFiles(setting, paths);
  const { reasons, evidence } =
    own.length > 0 ? { reasons: own, evidence: [] } : await validateInPlace({ ...work, root, paths, signal, onEvent });

  const allowed = Math.max(1, work.contract.limits.repairs);
  // An agent that was sent back has a count, unless the count was deleted. Then it could go round for ever.
  const blocks = session.state?.blocks ?? (payload.wasSentBack ? allowed : 0);
  if (reasons.length > 0 && blocks < allowed) {
    session.update({ isOpen: true, blocks: blocks + 1 });
    const next = "Take back what you changed against the contract. If a change is not yours, leave it, and say so.";
    const heading = `You cannot stop yet: the contract does not hold (attempt ${blocks + 1} of ${allowed}).`;
    const isOverreach = reasons.some(({ code }) => /^(?:out-of-scope|protected|forbidden-action)$/.test(code));
    return block([heading, listReasons(reasons), ...(isOverreach ? [next] : []), ...notes].join("\n"));
  }
  session.update({ isOpen: false, blocks: 0 });
  notes.push(...warningsIn(evidence));
  if (reasons.length > 0)
    notes.unshift(`The agent has stopped, but the contract does NOT hold.\n${listReasons(reasons)}`);
  return notes.length > 0 ? tellUser(`CAPE-R: ${notes.join("\n")}`) : NO_OBJECTION;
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
