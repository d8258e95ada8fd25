import { type Evidence, warningsIn } from "@cape-r/contract-ir";
import { type InPlaceOptions, type Reason, validateInPlace } from "@cape-r/validator";
import { block, type HookAnswer, listReasons, NO_OBJECTION, tellUser } from "./answer.js";
import type { Payload } from "./payload.js";
import { Session, type Work } from "./session.js";
import { atHome, ownFiles, rootsOf, type Setting } from "./setting.js";
import { type Sessions, workAtHome, workIn } from "./work.js";

/** Sends the agent back while its work breaks the contract, up to `limits.repairs` times in a row. */
export async function checkStop(payload: Payload, setting: Setting): Promise<HookAnswer> {
  const notes: string[] = [];
  const sessions = rootsOf(setting).map((root) => new Session(root, payload.session)) as Sessions;
  const work = await workIn(setting, sessions, notes);
  const leftAtHome = await workAtHome(setting, sessions);
  const end = (isOpen: boolean, blocks: number): void => {
    for (const session of sessions) session?.update({ isOpen, blocks });
  };
  // An agent that may only plan can mend nothing. What it changed before that is judged at its next stop.
  if (payload.isPlanning) {
    end(work.paths.length > 0 || leftAtHome !== undefined, 0);
    return NO_OBJECTION;
  }

  const { reasons, evidence } = await judge(setting, work, notes);
  if (leftAtHome) {
    const found = (await judge(atHome(setting), leftAtHome, notes)).reasons;
    reasons.push(...found.map((reason) => ({ ...reason, message: `In ${setting.home}: ${reason.message}` })));
  }

  const allowed = Math.max(1, work.contract.limits.repairs);
  // An agent that was sent back has a count, unless the count was deleted. Then it could go round for ever.
  const blocks = sessions[0].state?.blocks ?? (payload.wasSentBack ? allowed : 0);
  if (reasons.length > 0 && blocks < allowed) {
    end(true, blocks + 1);
    const next = "Take back what you changed against the contract. If a change is not yours, leave it, and say so.";
    const heading = `You cannot stop yet: the contract does not hold (attempt ${blocks + 1} of ${allowed}).`;
    const isOverreach = reasons.some(({ code }) => /^(?:out-of-scope|protected|forbidden-action)$/.test(code));
    return block([heading, listReasons(reasons), ...(isOverreach ? [next] : []), ...notes].join("\n"));
  }
  end(false, 0);
  notes.push(...warningsIn(evidence));
  if (reasons.length > 0)
    notes.unshift(`The agent has stopped, but the contract does NOT hold.\n${listReasons(reasons)}`);
  return notes.length > 0 ? tellUser(`CAPE-R: ${notes.join("\n")}`) : NO_OBJECTION;
}

async function judge(
  setting: Setting,
  work: Work,
  notes: string[],
): Promise<{ reasons: Reason[]; evidence: Evidence[] }> {
  const { root, signal } = setting;
  const onEvent: InPlaceOptions["onEvent"] = (event) => event.type === "unconfined" && notes.push(event.message);
  const own = ownFiles(setting, work.paths);
  return own.length > 0 ? { reasons: own, evidence: [] } : validateInPlace({ ...work, root, signal, onEvent });
}
