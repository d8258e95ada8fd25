import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { Contract } from "@cape-r/contract-ir";
import type { CandidateRun, Candidates } from "@cape-r/workspace";

const NETWORK =
  /\b(?:ENOTFOUND|EAI_AGAIN|E(?:NET|HOST)UNREACH|ECONNREFUSED)\b|fetch failed|network is unreachable|name resolution|could(?: not|n't) (?:resolve host|connect to)|unknown ?host|name or service not known|connection refused|no such host/i;
/** How package managers say that they would have to download something. It is the cache that lacks, and no grant. */
const NOT_FETCHED =
  /in offline mode and the artifact|No cached version .* available for offline mode|failed to (?:download|get) .*(?:`|https?:)|failed to update registry|\bgo: downloading /;
/** A test's name may hold any words, and says nothing of what the check lacked. */
const PASSING_TEST = /^\s*(?:ok \d|[✓✔] |PASSED |--- PASS|=== RUN|# Subtest:|test \S+ \.{3} ok).*$/gm;
const HOME_PATH = /(?:~|\$HOME|\$\{HOME\}|\/run-\d+-\w+\/home)(?=\/)/g;
/** Set by every shell, or named in every failure, so that their being mentioned says nothing. */
const SHELL_VARIABLES = new Set(["HOME", "PWD", "OLDPWD", "SHLVL", "TMPDIR", "TERM", "RUST_BACKTRACE"]);
const MOST_PATHS = 200;

/** For a check that failed: what it may have lacked because of its isolation, and the grant that would supply it. */
export function missingGrants(
  contract: Contract,
  candidates: Candidates,
  command: string,
  run: CandidateRun,
  output: string,
): string[] {
  const text = `${command}\n${output.replace(PASSING_TEST, "")}`;
  const isSandbox = run.isolation === "sandbox";
  const hints: string[] = [];
  const isOffline = isSandbox && !contract.sandbox.network;
  if (isOffline && NOT_FETCHED.test(text) && (NETWORK.test(text) || text.includes("offline mode"))) {
    hints.push("A dependency is not in this machine's cache. Run the command once outside CAPE-R, to fetch it.");
  } else if (isOffline && NETWORK.test(text)) {
    hints.push("The check had no network. If it needs one, the contract must set sandbox.network: true.");
  }

  const words = new Set(text.match(/\b[A-Z][A-Z\d_]{2,}\b/g));
  const variables = [...words].filter(
    (name) => name in process.env && !(name in candidates.env) && !SHELL_VARIABLES.has(name),
  );
  if (variables.length > 0) {
    hints.push(
      `The check was not given ${variables.slice(0, 3).join(", ")}. If it needs that, the contract must list it in sandbox.env.`,
    );
  }

  const home = homedir();
  const spelled = text.replace(HOME_PATH, () => ` ${home}`).match(/(?<![\w.])\/[^\s'"`:;,()<>[\]]+/g);
  const path = [...new Set(spelled)]
    .filter((file) => candidates.isWithheld(file) && (isSandbox || file.startsWith(`${home}/`)))
    .slice(0, MOST_PATHS)
    .find(existsSync);
  if (path !== undefined) {
    const shown = path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
    hints.push(`The check could not see ${shown}. If it needs that, the contract must list it in sandbox.read.`);
  }

  const hidden = run.hidden.slice(0, MOST_PATHS).find((file) => text.includes(file));
  if (hidden !== undefined) hints.push(`${hidden} is absent from checks, because scope.hide names it.`);
  if (isSandbox && /\bE(?:ROFS|XDEV)\b|read-only file system|cross-device link/i.test(output)) {
    hints.push(
      "The sandbox allows writes only in the tree, /tmp and the home folder, and cannot rename from one of these to another. CAPE_ISOLATION=copy lifts both limits.",
    );
  }
  return hints;
}
