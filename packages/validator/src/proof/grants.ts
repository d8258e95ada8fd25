import { existsSync } from "node:fs";
import { homedir } from "node:os";
import type { CandidateRun, Candidates } from "@cape-r/workspace";

const NETWORK =
  /\b(?:ENOTFOUND|EAI_AGAIN|E(?:NET|HOST)UNREACH|ECONNREFUSED)\b|fetch failed|network is unreachable|name resolution|could(?: not|n't) (?:resolve host|connect to)|unknown ?host|name or service not known|connection refused|no such host/i;
/** How Maven and Gradle say that they would have to download something. */
const OFFLINE = /in offline mode and the artifact|No cached version .* available for offline mode/;
/** How cargo and Go say that they tried to. */
const FETCHING = /failed to (?:download|get) .*(?:`|https?:)|failed to update registry|\bgo: downloading /;
/** A test's name may hold any words, and says nothing of what the check lacked. */
const PASSING_TEST = /^\s*(?:ok \d|[✓✔] |PASSED |--- PASS|=== RUN|# Subtest:|test \S+ \.{3} ok).*$/gm;
const HOME_PATH = /(?:~|\$HOME|\$\{HOME\})(?=\/)/g;
/** Set by every shell, or named in every failure, so that their being mentioned says nothing. */
const SHELL_VARIABLES = new Set(["HOME", "PWD", "OLDPWD", "SHLVL", "TMPDIR", "TERM", "RUST_BACKTRACE"]);
const MOST_PATHS = 200;

/** What a command was given, and the contract's key that could give it more. */
export interface Given extends Pick<Candidates, "env" | "isWithheld"> {
  key: "sandbox" | "setup";
  network: boolean;
}

/** For a command that failed: what it may have lacked because of its isolation, and the grant that would supply it. */
export function missingGrants(given: Given, command: string, run: CandidateRun, output: string): string[] {
  const { key } = given;
  const who = key === "setup" ? "The setup" : "The check";
  const text = `${command}\n${output.replace(PASSING_TEST, "")}`;
  const isSandbox = run.isolation === "sandbox";
  const hints: string[] = [];
  const wantsNetwork = isSandbox && !given.network && (NETWORK.test(text) || OFFLINE.test(text));
  if (wantsNetwork && key === "sandbox" && (OFFLINE.test(text) || FETCHING.test(text))) {
    hints.push(
      "A dependency is not in this machine's cache. Run the command once outside CAPE-R, or have the contract's setup fetch it.",
    );
  } else if (wantsNetwork) {
    hints.push(`${who} had no network. If it needs one, the contract must set ${key}.network: true.`);
  }

  const words = new Set(text.match(/\b[A-Z][A-Z\d_]{2,}\b/g));
  const variables = [...words].filter(
    (name) => name in process.env && !(name in given.env) && !SHELL_VARIABLES.has(name),
  );
  if (variables.length > 0) {
    hints.push(
      `${who} was not given ${variables.slice(0, 3).join(", ")}. If it needs that, the contract must list it in ${key}.env.`,
    );
  }

  const home = homedir();
  const spelled = text.replace(HOME_PATH, () => ` ${home}`).match(/(?<![\w.])\/[^\s'"`:;,()<>[\]]+/g);
  const path = [...new Set(spelled)]
    .filter((file) => given.isWithheld(file) && (isSandbox || file.startsWith(`${home}/`)))
    .slice(0, MOST_PATHS)
    .find(existsSync);
  if (path !== undefined) {
    const shown = path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
    hints.push(`${who} could not see ${shown}. If it needs that, the contract must list it in ${key}.read.`);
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
