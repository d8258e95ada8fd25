import { formatDiff } from "@cape-r/edit-ir";
import { createValidator } from "@cape-r/validator";
import { combineChanges } from "@cape-r/workspace";
import type { Claim, Findings } from "./claim.js";

const ALLOWED = "Nothing in this change is protected.";

/**
 * Whoever can change a test before the work starts can prove anything. So where a receipt brings its own tests or
 * runner config, the commands must also pass with the verifier's versions of them, and run no fewer tests.
 */
export async function checkUncommitted(claim: Claim): Promise<Findings["reasons"]> {
  const { root, contract, over, changes, onEvent, signal } = claim;
  const criteria = contract.criteria.filter((criterion) => "run" in criterion);
  const theirs = criteria.length > 0 ? await protectedPaths(claim) : new Set<string>();
  if (theirs.size === 0) return [];

  const withOwnTests = combineChanges(over, changes).filter(({ path }) => !theirs.has(path));
  onEvent?.({ type: "own-tests" });
  const validator = createValidator({ root, contract: { ...contract, criteria }, keepApart: true, onEvent });
  const { evidence } = await validator.baseline({ over: withOwnTests, signal }).finally(validator.dispose);
  const failed = evidence.find(({ outcome }) => outcome !== "passed");
  if (!failed) return [];
  const paths = [...theirs];
  const message = [
    `The proof rests on the author's uncommitted changes to ${paths.join(", ")}.`,
    `Held against your tree's tests, "${failed.criterion}" fails: ${failed.summary}`,
    "Read the author's versions, and pass --accept-uncommitted if they are right.",
  ].join("\n");
  return [{ code: "protected", message, path: paths[0] }];
}

/** The uncommitted changes that this tree lacks, and that the validator would refuse as `protected` in an edit. */
async function protectedPaths({ root, receipt, contract, over, signal }: Claim): Promise<Set<string>> {
  const uncommitted = new Set(receipt.uncommitted.map(({ path }) => path));
  const unscoped = { ...contract, forbid: [], scope: { ...contract.scope, write: ["**"], deny: [] } };
  // A check that always objects ends each judgement before any command runs.
  const validator = createValidator({ root, contract: unscoped, checks: [() => ALLOWED] });
  const lacking = over.filter(({ path }) => uncommitted.has(path));
  let open = lacking.filter(({ path }) => validator.writable(path));
  try {
    // Of some files only a part is protected, as the scripts of a package.json are. A verdict names only the first few.
    while (open.length > 0) {
      const { reasons } = await validator.judge(formatDiff(open), { signal });
      if (reasons.every(({ code, message }) => message === ALLOWED || code === "syntax")) break;
      const rest = open.filter((change) => !reasons.some(({ path }) => path === change.path));
      open = rest.length < open.length ? rest : [];
    }
  } finally {
    validator.dispose();
  }
  const cleared = new Set(open);
  return new Set(lacking.filter((change) => !cleared.has(change)).map(({ path }) => path));
}
