import { warningsIn } from "@cape-r/contract-ir";
import { createValidator } from "@cape-r/validator";
import type { Claim, Findings } from "./claim.js";

/** Judges the receipt's diff as a new edit, so that scope, protection and test counts are checked again too. */
export async function rerun({ root, receipt, contract, over, changes, onEvent, signal }: Claim): Promise<Findings> {
  const validator = createValidator({ root, contract, keepApart: true, onEvent });
  try {
    const guarded = receipt.uncommitted.map(({ path }) => path).filter((path) => !validator.writable(path));
    const warnings = [
      guarded.length > 0 &&
        `The receipt starts from uncommitted changes to files that its contract guards: ${guarded.join(", ")}`,
      contract.criteria.length === 0 && "The contract has no criteria, so nothing shows that the change works.",
      receipt.status === "unproven" && "It ended unproven: its criteria show only that it breaks nothing.",
    ].filter((warning) => warning !== false);
    const judged =
      changes.length > 0 ? await validator.judge(receipt.diff, { over, overIsBase: true, signal }) : undefined;
    const { revision, evidence } = judged ?? (await validator.baseline({ over, signal }));
    warnings.push(...warningsIn(evidence));
    const failed = evidence.filter(({ outcome }) => outcome !== "passed");
    const reasons =
      judged?.reasons ??
      failed.map(({ criterion, summary }) => ({
        code: "check-failed",
        message: `"${criterion}" does not hold. ${summary}`,
      }));
    if (reasons.length > 0 || revision === receipt.revisions.final) return { reasons, evidence, warnings };
    const message =
      "The criteria did not run on the receipt's final revision. Leave the tree alone while verifying, and try again.";
    return { reasons: [{ code: "tree-differs", message }], evidence, warnings };
  } finally {
    validator.dispose();
  }
}
