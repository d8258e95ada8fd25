import { type Contract, ContractError, contractHash, isHidden, parseContract } from "@cape-r/contract-ir";
import { type FileChange, foldersAbove, resolvePath } from "@cape-r/workspace";
import { checkTree } from "./check-tree.js";
import { altered, fail, Mismatch, type ReceiptProblem } from "./mismatch.js";
import { digestOf, type Receipt } from "./receipt.js";
import { withRecordedContents } from "./recorded.js";
import { contentsOf, versionsByPath } from "./versions.js";

/** When a receipt fits a tree, `over` takes that tree to the base revision, and `changes` go on to the final one. */
export type ReceiptCheck =
  | { ok: true; contract: Contract; over: FileChange[]; changes: FileChange[] }
  | { ok: false; reasons: ReceiptProblem[] };

/** What checking a receipt needs, besides the tree. */
export interface CheckOptions {
  /** The verifier's own contract. Without it, the receipt is compared only with itself. */
  contract?: Contract | undefined;
  /** Words changes as a diff, such as edit-ir's `formatDiff`, to check that the receipt's diff shows its changes. */
  formatDiff: (changes: FileChange[]) => string;
  /** Where the receipt and the verifier's contract were read from. In the tree, they do not make it another tree. */
  inputs?: readonly string[] | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Checks all of a receipt that can be checked without running anything: its contract, its diff, and that the tree is
 * its commit, its base revision or its final one. It writes nothing, and reads a record only for a receipt that has left
 * contents there. Running the criteria again is the validator's part.
 */
export async function checkReceipt(root: string, given: Receipt, options: CheckOptions): Promise<ReceiptCheck> {
  const receipt = await withRecordedContents(root, given, options.inputs ?? []);
  try {
    const contract = checkContract(receipt, options.contract);
    checkPaths(root, receipt, contract);
    const changes = receipt.changes.map(({ path, before, after }) => ({
      path,
      before: contentsOf(receipt, path, before),
      after: contentsOf(receipt, path, after),
    }));
    checkClaims(receipt, contract);
    if (withoutPackedBytes(options.formatDiff(changes)) !== withoutPackedBytes(receipt.diff)) {
      fail(
        "diff-differs",
        "The receipt's diff is not the change that leads to its final revision. Ask for the original.",
      );
    }
    const over = await checkTree(root, receipt, { ...options, contract, changes });
    if (digestOf(given) !== given.digest) altered("it does not match its digest");
    return { ok: true, contract, over, changes };
  } catch (error) {
    if (error instanceof Mismatch) return { ok: false, reasons: [error.problem] };
    throw error;
  }
}

function checkContract(receipt: Receipt, own: Contract | undefined): Contract {
  let contract: Contract;
  try {
    contract = parseContract(receipt.contract);
  } catch (error) {
    if (!(error instanceof ContractError)) throw error;
    return fail("contract-differs", `The receipt's contract is not valid. ${error.message}`);
  }
  // How a contract came about does not change what it demands.
  const keys = Object.keys({ ...contract, setup: contract.setup }).filter(
    (key) => key !== "version" && key !== "amends",
  ) as (keyof Contract)[];
  const only = (whole: Contract, key: keyof Contract): string =>
    contractHash({ [key]: whole[key] } as unknown as Contract);
  const differing = own ? keys.filter((key) => only(own, key) !== only(contract, key)) : [];
  if (differing.length > 0) {
    fail(
      "contract-differs",
      `The receipt's contract differs from yours in ${differing.join(", ")}. It proves nothing about yours.`,
    );
  }
  // The hash is of the contract as it was written, without any default that a later version fills in.
  if (contractHash(receipt.contract as unknown as Contract) !== receipt.contractHash) {
    fail("contract-differs", "The receipt's contract does not match its hash. Ask for the original.");
  }
  return contract;
}

function checkPaths(root: string, receipt: Receipt, contract: Contract): void {
  for (const list of [receipt.uncommitted, receipt.changes]) {
    const paths = new Set(list.map(({ path }) => path));
    if (paths.size < list.length) altered("it lists a file twice");
  }
  const base = new Map([...versionsByPath(receipt)].map(([path, versions]) => [path, versions.base]));
  const final = new Map([...base, ...receipt.changes.map(({ path, after }) => [path, after] as const)]);
  for (const path of base.keys()) {
    const resolved = resolvePath(root, path, { follow: false });
    if (!resolved.ok || resolved.path !== path) altered(`${JSON.stringify(path)} is not a plain path inside this tree`);
    if (isHidden(contract, path)) altered(`it carries ${path}, which its contract hides`);
    // Otherwise one entry could make a link, and the next write through it.
    for (const folder of foldersAbove(path)) {
      const clash = [base, final].some((files) => files.get(path) && files.get(folder));
      if (clash) altered(`${path} lies beneath another of its files`);
    }
  }
}

function checkClaims({ status, evidence, revisions }: Receipt, { criteria }: Contract): void {
  if (status !== "complete" && status !== "unproven") {
    fail("not-complete", `The receipt is of work that ended as ${status}, so there is nothing to verify.`);
  }
  for (const { id } of criteria) {
    const proof = evidence.find((item) => item.criterion === id && item.revision === revisions.final);
    if (proof?.outcome === "passed") continue;
    fail(
      "not-complete",
      `The receipt has no evidence that "${id}" passed on its final revision. Ask for one that has.`,
    );
  }
}

/** zlib packs the same bytes differently from one Node to another. A binary patch's header still names both versions. */
function withoutPackedBytes(diff: string): string {
  return diff.replace(/(\nliteral \d+\n)(?:[A-Za-z][!-~]+\n)+/g, "$1");
}
