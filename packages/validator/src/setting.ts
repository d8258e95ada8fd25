import { type Contract, parseContract } from "@cape-r/contract-ir";
import { realRoot } from "@cape-r/workspace";
import type { Check } from "./checks/own.js";
import { ValidatorError } from "./errors.js";
import { type ValidatorEvent, warnIfUnconfined } from "./events.js";
import { Prover } from "./proof/prover.js";

/** What a validator works with. */
export interface ValidatorOptions {
  /** The tree's folder. It need not be a git repository. */
  root: string;
  /** YAML or JSON, as text or a file's bytes, or an object. */
  contract: string | Uint8Array | object;
  /** Checks of your own. */
  checks?: readonly Check[];
  /** For a tree or contract from a stranger: what its setup installs and its baseline builds serves no other validator. */
  keepApart?: boolean;
  /** Told of progress. Without it, that checks run unconfined is said through `process.emitWarning`. */
  onEvent?: (event: ValidatorEvent) => void;
}

export const VALIDATOR_OPTIONS = ["root", "contract", "checks", "keepApart", "onEvent"];

/** What stays the same from one edit to the next. */
export interface Setting {
  root: string;
  contract: Contract;
  checks: readonly Check[];
  prover: Prover;
}

export function settingOf({
  root,
  contract,
  checks = [],
  keepApart,
  onEvent = warnIfUnconfined,
}: ValidatorOptions): Setting {
  const misuse = (message: string): ValidatorError => new ValidatorError("bad-option", message);
  if (typeof root !== "string" || root === "")
    throw misuse("`root` is missing. Give the path of the project's folder.");
  if (!Array.isArray(checks) || checks.some((check) => typeof check !== "function")) {
    throw misuse("`checks` takes a list of functions. Commands belong in the contract's criteria.");
  }
  const real = realRoot(root);
  const parsed = parseContract(contract, { root: real });
  return { root: real, contract: parsed, checks, prover: new Prover(real, parsed, onEvent, keepApart) };
}
