export { type BranchWork, branchWork } from "./branch.js";
export {
  type Bounds,
  CandidateError,
  type CandidateJob,
  type CandidateOptions,
  type CandidateRun,
  type Candidates,
  cacheFolder,
  defaultBounds,
  type Grants,
  type Isolation,
  openCandidates,
  type PreparedCandidates,
} from "./candidate/index.js";
export { committedVersions } from "./commits.js";
export { dataFolder, whyUnwritable } from "./data-folder.js";
export { GitError, WorkspaceError, type WorkspaceErrorCode } from "./errors.js";
export { gitCommand, readGit, repositoryPrefix } from "./git.js";
export { redeemTicket } from "./journal.js";
export { isLocked, type Lock, tryLock, withLock } from "./lock.js";
export { foldersAbove, type Resolution, realRoot, resolvePath } from "./paths.js";
export { type Recovery, recover } from "./recover.js";
export { type FileEntry, type Revision, revisionAfter, revisionOf } from "./revision.js";
export { type SnapshotOptions, snapshot } from "./snapshot.js";
export { type Uncommitted, uncommittedWork } from "./uncommitted.js";
export {
  combineChanges,
  type FileChange,
  type FileIdentity,
  type FileMode,
  type FileVersion,
  hashBytes,
  readVersion,
  reverseChanges,
  sameVersion,
} from "./versions.js";
export { type WriteOptions, writeChanges } from "./write.js";
