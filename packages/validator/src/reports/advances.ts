import type { Evidence } from "@cape-r/contract-ir";

/** A test that failed at one line of its file, and now fails at a later one. */
export interface Advance {
  file: string;
  from: number;
  to: number;
}

/** Where a run failed. */
export interface Failing extends Pick<Evidence, "places"> {
  failures?: readonly { name: string; file?: string; line?: number }[];
}

interface FailingLine {
  name: string;
  file: string;
  line: number;
}

/** How the tests that still fail have got further. A script that names no tests counts as one. */
export function advancesBetween(before: readonly Failing[], after: readonly Failing[]): Advance[] {
  const later = after.flatMap(failingLines);
  return before.flatMap(failingLines).flatMap(({ name, file, line }) => {
    // A runner may name the file from its own folder.
    const lines = later.flatMap((next) =>
      next.name === name && `/${file}`.endsWith(`/${next.file}`) ? next.line : [],
    );
    // One name may fail at several lines: tests share names, and some go on after a failed assertion.
    return lines.includes(line) ? [] : lines.filter((to) => to > line).map((to) => ({ file, from: line, to }));
  });
}

function failingLines({ failures = [], places = [] }: Failing): FailingLine[] {
  const all = failures.length > 0 ? failures : places.slice(0, 1).map((place) => ({ name: "", ...place }));
  return all.flatMap(({ name, file, line }) => (file && line ? { name, file, line } : []));
}
