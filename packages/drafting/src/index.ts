export { type AnswerOptions, withAnswer } from "./answer.js";
export { type DetectedCheck, detectChecks } from "./commands.js";
export { type Draft, type DraftOptions, draftContract } from "./draft.js";
