import { type Evidence, parseContract, scopeRefusal } from "@cape-r/contract-ir";
import { formatDiff, LIMITS } from "@cape-r/edit-ir";
import { type FileVersion, realRoot, reverseChanges, sameVersion } from "@cape-r/workspace";
import { statIn, versionNow } from "./tree.js";
import type { ValidateOptions } from "./validate.js";
import { createValidator } from "./validator.js";
import type { Reason, Verdict } from "./verdict.js";

/** Work that is in the tree already. */
export interface InPlaceOptions extends Omit<ValidateOptions, "edit"> {
  /** The files that may have changed, relative to the root. */
  paths: readonly string[];
  /** What those of them that existed were before. It is not called if any of them is out of scope. */
  before(paths: readonly string[]): Promise<ReadonlyMap<string, FileVersion>>;
}

const MOST_REASONS = 20;

/** Judges work that is in the tree as if it were one edit to the tree as it was. It writes nothing. */
export async function validateInPlace({
  paths,
  before,
  partial,
  signal,
  ...options
}: InPlaceOptions): Promise<Verdict> {
  const root = realRoot(options.root);
  const contract = parseContract(options.contract, { root });
  // This comes before any file is read, so that no diff can quote a hidden one.
  const unread = paths.flatMap((path): Reason[] => {
    const message = scopeRefusal(contract, path);
    if (message) return [{ code: "out-of-scope", message, path }];
    if ((statIn(root, path)?.size ?? 0) <= LIMITS.fileBytes) return [];
    return [{ code: "too-large", message: `${path} is too large to judge. Remove it, or have git ignore it.`, path }];
  });
  if (unread.length > 0)
    return { ok: false, reasons: unread.slice(0, MOST_REASONS), diff: "", evidence: [], warnings: [] };

  const earlier = await before(paths);
  const changes = paths
    .map((path) => ({ path, before: earlier.get(path) ?? null, after: versionNow(root, path) }))
    .filter((change) => !sameVersion(change.before, change.after));
  const validator = createValidator({ ...options, contract });
  try {
    if (changes.length === 0) {
      const { evidence } = await validator.baseline({ signal });
      const reasons = partial ? [] : evidence.filter(({ outcome }) => outcome !== "passed").map(failure);
      return { ok: reasons.length === 0, reasons, diff: "", evidence, warnings: ["No file has changed."] };
    }
    const step = { over: reverseChanges(changes), overIsBase: true, partial, signal };
    const { ok, reasons, diff, evidence, warnings } = await validator.judge(formatDiff(changes), step);
    return { ok, reasons, diff, evidence, warnings };
  } finally {
    validator.dispose();
  }
}

function failure({ criterion, command, outcome, summary }: Evidence): Reason {
  const code = outcome === "timeout" ? "check-timeout" : "check-failed";
  return {
    code,
    message: `Criterion "${criterion}" (${command}) fails.\n${summary}\nChange the code so that it passes.`,
  };
}
