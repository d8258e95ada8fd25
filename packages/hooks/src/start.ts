import type { Contract } from "@cape-r/contract-ir";
import { type HookAnswer, NO_OBJECTION, tellModel } from "./answer.js";
import type { Payload } from "./payload.js";
import { Session } from "./session.js";
import { readContract, rootsOf, type Setting } from "./setting.js";

/** Tells the model its contract. It is sent again after compaction, in mid-turn, so an earlier start is kept. */
export async function startSession(payload: Payload, setting: Setting): Promise<HookAnswer> {
  const contract = readContract(setting);
  if (!new Session(setting.home, payload.session).state?.start) await beginIn(setting, payload, contract);
  return tellModel(briefing(contract));
}

/** What the user changed between turns is not the agent's. A turn that was interrupted is judged with the next. */
export async function startTurn(payload: Payload, setting: Setting): Promise<HookAnswer> {
  const { isOpen, start } = new Session(setting.home, payload.session).state ?? {};
  if (!isOpen || !start) await beginIn(setting, payload, readContract(setting));
  for (const root of rootsOf(setting)) new Session(root, payload.session).update({ isOpen: true });
  return NO_OBJECTION;
}

async function beginIn(setting: Setting, { session }: Payload, contract: Contract): Promise<void> {
  for (const root of rootsOf(setting)) await new Session(root, session).begin(contract, setting.signal);
}

function briefing({ goal, constraints, scope, tests, forbid, criteria }: Contract): string {
  const lists: [string, readonly string[]][] = [
    ["Constraints", constraints],
    ["Files that may be written", forbid.includes("EDIT") || scope.write.length === 0 ? ["none"] : scope.write],
    ["Never written", scope.deny],
    ["Never read or written", scope.hide],
    ["Must hold before you stop", criteria.map((one) => ("run" in one ? one.run : `the API of ${one.keepsApi}`))],
    ["Tests and runner config that may be changed", scope.unprotect],
    ["Test files that may gain tests, while the old ones stay as they are", tests?.extend ?? []],
    ["Tests that may be removed", tests?.retire ?? []],
  ];
  const lines = lists.flatMap(([name, items]) => (items.length > 0 ? `${name}: ${items.join("; ")}` : []));
  return ["Work in this repository is held to a contract.", `Goal: ${goal}`, ...lines].join("\n");
}
