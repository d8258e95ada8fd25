import { type Contract, parseContract, type Sandbox } from "@cape-r/contract-ir";
import { formatDiff } from "@cape-r/edit-ir";
import { checkReceipt, parseReceipt, type Receipt } from "@cape-r/state-fabric";
import { CandidateError, openCandidates, realRoot, recover } from "@cape-r/workspace";
import type { Claim, Findings, VerifyEvent } from "./claim.js";
import { rerun } from "./rerun.js";
import { checkUncommitted } from "./uncommitted.js";

/** A receipt, and what to check it against. */
export interface VerifyOptions {
  /** A clean checkout of the receipt's commit, its base revision or its final one. */
  root: string;
  /** Its file's bytes, its text or its parsed JSON. */
  receipt: Uint8Array | string | object;
  /** Your own contract: parsed, or anything that `parseContract` takes. Without it, the receipt's is used. */
  contract?: Contract | object | string;
  /** Trusts the author's uncommitted changes to tests and to how they run. */
  acceptUncommitted?: boolean;
  /** Where the receipt and your contract were read from. In the tree, they do not make it another tree. */
  inputs?: readonly string[];
  onEvent?: (event: VerifyEvent) => void;
  signal?: AbortSignal;
}

/** Whether a receipt holds, and what it says that its work started from. */
export interface Verification extends Findings, Pick<Receipt, "commit" | "revisions"> {
  ok: boolean;
  /** Against `itself`, a pass shows only that the receipt is consistent, since its author chose the criteria. */
  against: "your-contract" | "itself";
  /** The author's files that differed from `commit`. */
  uncommitted: string[];
}

/** Checks a receipt against a tree, and runs its criteria again on a candidate. It needs no model. */
export async function verifyReceipt(options: VerifyOptions): Promise<Verification> {
  const root = realRoot(options.root);
  const receipt = parseReceipt(options.receipt);
  const own = options.contract === undefined ? undefined : parseContract(options.contract, { root });
  // A write that was cut short would otherwise be taken for part of the tree.
  await recover(root, { signal: options.signal });
  const findings = await examine(root, receipt, own, options);
  return {
    ok: findings.reasons.length === 0,
    against: own ? "your-contract" : "itself",
    ...findings,
    commit: receipt.commit,
    revisions: receipt.revisions,
    uncommitted: receipt.uncommitted.map(({ path }) => path),
  };
}

async function examine(
  root: string,
  receipt: Receipt,
  own: Contract | undefined,
  { acceptUncommitted, inputs, onEvent, signal }: VerifyOptions,
): Promise<Findings> {
  const checked = await checkReceipt(root, receipt, { contract: own, formatDiff, inputs, signal });
  if (!checked.ok) return { reasons: checked.reasons, evidence: [], warnings: [] };
  const commands = checked.contract.criteria.flatMap((each) => ("run" in each ? { id: each.id, run: each.run } : []));
  const { setup } = checked.contract;
  if (setup && commands.length > 0) commands.unshift({ id: "setup", run: setup.run });
  if (commands.length > 0) onEvent?.({ type: "commands", commands });

  const theirs: Claim = { ...checked, root, receipt, onEvent, signal };
  if (!own) return rerun(commands.length > 0 ? await confine(theirs) : theirs);
  const claim = { ...theirs, contract: own };
  const findings = await rerun(claim);
  if (acceptUncommitted || findings.reasons.length > 0) return findings;
  return { ...findings, reasons: await checkUncommitted(claim) };
}

/** A stranger's commands get the sandbox, and none of the network, variables or folders that they grant themselves. */
async function confine(claim: Claim): Promise<Claim> {
  const { root, contract, onEvent } = claim;
  const { whyUnconfined } = await openCandidates({ root });
  if (whyUnconfined !== undefined) {
    const next = "Pass your own --contract, or set CAPE_ISOLATION=copy if you trust its commands.";
    throw new CandidateError("no-sandbox", `The receipt's commands were not run, since ${whyUnconfined}. ${next}`);
  }
  const { sandbox, setup } = contract;
  const asks = ({ network, env, read }: Sandbox): boolean => network || env.length + read.length > 0;
  if (asks(sandbox) || (setup && asks(setup))) onEvent?.({ type: "grants-withheld" });
  const ungranted = { sandbox: {}, setup: setup && { ...setup, network: false, env: [], read: [] } };
  return { ...claim, contract: parseContract({ ...contract, ...ungranted }) };
}
