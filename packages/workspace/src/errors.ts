// Each package marks its deliberate errors with this symbol, so the check survives two copies of a package.
const MARK = Symbol.for("cape-r.error");

/** Why a tree could not be read or written. */
export type WorkspaceErrorCode =
  | "no-root"
  | "bad-path"
  | "not-a-file"
  | "unreadable"
  | "stale"
  | "read-only"
  | "disk-full"
  | "write-failed"
  | "locked"
  | "bad-journal"
  | "bad-data-folder";

/** Why the tree could not be read or written. `path` is the file at fault, when there is one. */
export class WorkspaceError extends Error {
  override readonly name = "WorkspaceError";
  readonly [MARK] = true;

  constructor(
    readonly code: WorkspaceErrorCode,
    message: string,
    readonly path?: string,
  ) {
    super(message);
  }
}

/** git does not have what was asked of it. */
export class GitError extends Error {
  override readonly name = "GitError";
  readonly [MARK] = true;

  constructor(
    readonly code: "no-base" | "git-failed",
    message: string,
  ) {
    super(message);
  }
}

/** The operating system's name for a failure, such as `ENOENT`. */
export function errno(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? "";
}

/** Runs a file operation that may fail in the ways listed, and then gives `undefined`. */
export function tolerating<T>(codes: readonly string[], operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (codes.includes(errno(error))) return undefined;
    throw error;
  }
}

/** Words a failed write for the user. Anything but an error of the operating system passes through. */
export function explainWriteFailure(error: unknown, path: string): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  const fail = (code: WorkspaceErrorCode, cause: string, next: string): WorkspaceError =>
    new WorkspaceError(code, `Cannot write ${path}: ${cause}. No file was changed. ${next}`, path);
  const code = errno(error);
  if (["ENOSPC", "EDQUOT", "EFBIG"].includes(code)) {
    return fail("disk-full", "there is no room for it", "Free some disk space and try again.");
  }
  if (["EACCES", "EPERM", "EROFS"].includes(code)) {
    return fail("read-only", "it or its folder is read-only", "Make it writable and try again.");
  }
  return fail("write-failed", error.message, "Remove the cause and try again.");
}
