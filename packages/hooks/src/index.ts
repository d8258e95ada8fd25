export { type BranchOptions, validateBranch } from "@cape-r/validator";
export type { HookAnswer } from "./answer.js";
export { answerAtOnce, answerFault, answerHook } from "./hook.js";
export type { HookOptions } from "./setting.js";
