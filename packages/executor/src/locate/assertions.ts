// The signal of what does the judging: a change to the tests' own assertion passes them, and mends nothing.
import type { Clues } from "./clues.js";
import { codeNamesIn, identifiersIn, shortName } from "./names.js";
import type { Target } from "./target.js";

const ASSERTION = /^_*(?:assert|expect|should|raises|throws)(?![a-z])/;

/**
 * Whether a target is an assertion that the failing tests call, though it lies among the sources. It is not if it is
 * what they test, as the goal, their titles or their file's name would then say.
 */
export function isAssertion(target: Target, { goal, failures, tests }: Clues): boolean {
  const name = shortName(target);
  if (!ASSERTION.test(name) || !tests.some(({ code }) => identifiersIn(code).has(name))) return false;
  // "It raises an error" names no function, so a bare word counts only where a subject would stand.
  const subjects = [...failures.map((failure) => failure.name), ...tests.map(({ path }) => path)];
  const isSubject = new RegExp(`(?:^|[/>:] *)(?:test_?)?${name.replaceAll("$", "\\$")}(?![a-z])`, "i");
  return (
    !codeNamesIn(goal).some((named) => `.${named}`.endsWith(`.${name}`)) &&
    !subjects.some((each) => isSubject.test(each))
  );
}
