export { type Applied, applyEdit } from "./apply/apply.js";
export { type Edit, editSchema, type Op } from "./edit.js";
export { type FileChange, type FileMode, type FileVersion, hashBytes } from "./files.js";
export { formatDiff } from "./git/format-diff.js";
export { LIMITS } from "./limits.js";
export { editPaths, mapPaths, type PathUse, searchedBy } from "./paths.js";
export { type EditFormat, type ReadResult, readEdit } from "./read/read.js";
export { xmlParameters } from "./read/xml-call.js";
export type { Reason, ReasonCode, Refused } from "./reason.js";
