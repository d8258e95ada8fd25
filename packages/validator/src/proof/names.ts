import type { Contract } from "@cape-r/contract-ir";
import type { NamedTests } from "../reports/named-tests.js";

/** node:test lists a file that has no tests of its own, or did not load, as if it were a test. */
const A_FILE = /^(?:\S+|[^>/]*\/[^>]*)\.[cm]?[jt]sx?$/;

/** The tests of a run that passed or failed. */
export const ranIn = ({ passed, failed }: NamedTests): string[] => [...passed, ...failed];

/** The entries of `wanted` that `found` has no entry left for. Tests may share a name. */
export function lacking(wanted: readonly string[], found: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const name of found) left.set(name, (left.get(name) ?? 0) + 1);
  return wanted.filter((name) => (left.set(name, (left.get(name) ?? 0) - 1).get(name) as number) < 0);
}

/** The entries that both lists have. */
export function common(some: readonly string[], others: readonly string[]): string[] {
  return lacking(some, lacking(some, others));
}

/** Whether `tests.retire` names a test: in full, or by whole parts, as its title, its suite or its function. */
export function isRetired(name: string, retire: readonly string[]): boolean {
  const parts = (text: string): string => `\0${text.split(/ > | › |::/).join("\0")}\0`;
  // Python's and Go's names have no spaces, and other separators.
  const spellings = [name, name.replace(/\[.*\]$/, ""), ...(/\s|::/.test(name) ? [] : [name.replace(/[./]/g, "::")])];
  return retire.some((entry) => {
    const wanted = [entry, entry.replace(/[./]/g, "::")].map(parts);
    return spellings.some((spelling) => wanted.some((one) => parts(spelling).includes(one)));
  });
}

/** A run's tests that later runs must have too. A suite may go with its retired tests. */
export function owedBy(named: NamedTests, { tests }: Pick<Contract, "tests">): NamedTests {
  const retired = tests ? ranIn(named).filter((name) => isRetired(name, tests.retire)) : [];
  const suites = retired.flatMap((name) => [...name.matchAll(/ > |\//g)].map(({ index }) => name.slice(0, index)));
  const excused = new Set([...retired, ...suites]);
  const isOwed = (name: string): boolean => !excused.has(name) && !A_FILE.test(name);
  const assertions = named.assertions.filter((name) => !tests || !isRetired(name, tests.retire));
  return { ...named, passed: named.passed.filter(isOwed), failed: named.failed.filter(isOwed), assertions };
}

/** The first few names, for a message. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, 3).map((name) => JSON.stringify(name.slice(0, 120)));
  return shown.join(", ") + (distinct.length > 3 ? ` and ${distinct.length - 3} more` : "");
}
