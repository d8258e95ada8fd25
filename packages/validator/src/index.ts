export {
  type CompletionState,
  type Contract,
  type ContractInput,
  type Evidence,
  type Missing,
  missingForCompletion,
} from "@cape-r/contract-ir";
export type { FileChange } from "@cape-r/workspace";
export { type BranchOptions, validateBranch } from "./branch.js";
export type { ChangedFile, Check, CheckInput, Objection } from "./checks/own.js";
export { ValidatorError } from "./errors.js";
export type { ValidatorEvent } from "./events.js";
export type { Coverage, TestCoverage } from "./focus/coverage/coverage.js";
export { type InPlaceOptions, validateInPlace } from "./in-place.js";
export type { EditInput } from "./judge.js";
export { type Advance, advancesBetween } from "./reports/advances.js";
export { withCauses } from "./reports/causes.js";
export type { Screened } from "./screen/screen.js";
export type { Draft } from "./screen/series.js";
export type { ValidatorOptions } from "./setting.js";
export type { TypeCheck } from "./types/checker.js";
export { type ApplyOptions, apply, type ValidateOptions, validate } from "./validate.js";
export {
  type BaselineOptions,
  type CoverageOptions,
  createValidator,
  type Judgement,
  type JudgeOptions,
  type ScreenOptions,
  type SearchValidator,
  type StepOptions,
  type TypeOptions,
  type Validator,
} from "./validator.js";
export type { Reason, ReasonCode, Verdict } from "./verdict.js";
