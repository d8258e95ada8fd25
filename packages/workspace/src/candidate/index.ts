export { type Bounds, defaultBounds } from "./bounds.js";
export {
  type CandidateJob,
  type CandidateOptions,
  type CandidateRun,
  type Candidates,
  type Isolation,
  openCandidates,
  type PreparedCandidates,
} from "./candidates.js";
export type { Grants } from "./environment.js";
export { CandidateError } from "./error.js";
export { cacheFolder } from "./store.js";
