import { currentEvidence } from "@cape-r/state-fabric";
import type { Step } from "../proposer.js";
import { gatherClues } from "./clues.js";
import { findSuspects } from "./find.js";

/** Whether tests fail, no file may be changed, and the failure asks for no new one. No model could help with that. */
export async function isHopeless(step: Step): Promise<boolean> {
  const { mission, validator } = step;
  const testsFail = currentEvidence(mission.state).some(({ tests }) => typeof tests === "object" && tests.failed > 0);
  if (!testsFail || [...mission.files().keys()].some(validator.writable)) return false;
  return (await findSuspects(step, await gatherClues(mission, validator.writable))).suspects.length === 0;
}
