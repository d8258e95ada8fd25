export { ACTION_KINDS, type Action, type ActionKind, actionSchema, type Task } from "./action.js";
export { allowsAction, allowsCommand } from "./allows.js";
export { type Amendment, amendContract } from "./amend.js";
export { type ContractBuilder, contractFor } from "./builder.js";
export { type Narrowed, narrowContract, widenings } from "./ceiling.js";
export { type CompletionState, type Missing, missingForCompletion } from "./completion.js";
export type {
  Ambiguity,
  ApiCriterion,
  Contract,
  ContractInput,
  Criterion,
  Depth,
  Limits,
  RunCriterion,
  Sandbox,
  Scope,
  Setup,
  TestWork,
} from "./contract.js";
export { savedText } from "./decode.js";
export { ContractError, type Problem } from "./errors.js";
export { type Evidence, evidenceSchema, type TestCounts, type TestFailure, warningsIn } from "./evidence.js";
export { contractHash } from "./hash.js";
export { unsetLimits } from "./limits.js";
export { type ParseOptions, parseContract } from "./parse.js";
export { contractJsonSchema } from "./schema.js";
export {
  isExtendable,
  isHidden,
  isSensitive,
  isSetupInput,
  isUnparsed,
  isUnprotected,
  scopeRefusal,
  unmatchedRules,
} from "./scope.js";
