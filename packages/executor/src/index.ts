export { type DetectedCheck, type Draft, type DraftOptions, detectChecks, draftContract } from "@cape-r/drafting";
export { type CompareOptions, compareRouters, type Standing } from "./compare/compare.js";
export { type NamedMission, readMissionSet } from "./compare/mission-set.js";
export { ExecutorError } from "./errors.js";
export type { MissionEvent } from "./events.js";
export type { Mode } from "./ladder.js";
export type { Change, Target } from "./locate/target.js";
export type { Model } from "./model.js";
export type { Proposal, Proposer, Step } from "./proposer.js";
export { STRATEGIES } from "./proposers/search/strategies/index.js";
export type { Move, Situation, Strategy } from "./proposers/search/strategies/strategy.js";
export type { Brief, Writer } from "./proposers/search/writing/writer.js";
export type { VerifyEvent } from "./receipts/claim.js";
export { type Verification, type VerifyOptions, verifyReceipt } from "./receipts/verify.js";
export type { MissionResult, MissionResult } from "./result.js";
export {
  type ResumeOptions,
  type ResumeOptions,
  type RunOptions,
  type RunOptions,
  resumeMission,
  resumeMission,
  runMission,
  runMission,
} from "./run.js";
