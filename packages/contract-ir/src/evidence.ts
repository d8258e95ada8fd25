import { z } from "zod";

const count = z.int().nonnegative();

const testCounts = z.object({ passed: count, failed: count, skipped: count });

const place = z.object({ file: z.string(), line: z.int().positive() });

const missing = z.object({
  /**
   * A `command` could not start. A `package` or `module` cannot be found. An `import` names what its module lacks, and
   * an `export` is found lacking only when it is used. A `parameter` is one that a call passes and its function lacks.
   */
  kind: z.enum(["command", "package", "module", "import", "export", "member", "variable", "parameter"]),
  /** Absent where the error does not say, as for `cart[method]()` or one argument too many. */
  name: z.string().optional(),
  /** The module, class or function that lacks it, as the error spells it. */
  owner: z.string().optional(),
});

const testFailure = z.object({
  name: z.string(),
  /** With `line`, the place in the test. */
  file: z.string().optional(),
  line: z.int().positive().optional(),
  /** Where the error was raised, when that is somewhere else in the project. */
  thrownAt: place.optional(),
  message: z.string(),
  expected: z.string().optional(),
  actual: z.string().optional(),
});

/** Checks a piece of evidence, for instance one read back from a record. */
export const evidenceSchema = z.object({
  /** The criterion's id. */
  criterion: z.string().min(1),
  command: z.string().optional(),
  /** Evidence for one revision says nothing about another. */
  revision: z.string().min(1),
  outcome: z.enum(["passed", "failed", "timeout"]),
  exitCode: z.int().optional(),
  /** What the check printed, clipped in the middle when it is long. */
  output: z.string(),
  /** A few lines for a small model. */
  summary: z.string(),
  durationMs: z.number().nonnegative(),
  isolation: z.enum(["sandbox", "copy", "none"]),
  /** "unknown" when a command's output was not that of a known test runner. */
  tests: z.union([testCounts, z.literal("unknown")]).optional(),
  failures: z.array(testFailure).optional(),
  /** Where no failing test is listed: a crash's outermost and innermost lines, or those of a compiler's first errors. */
  places: z.array(place).optional(),
  /** What the failures in the summary say is not there. */
  missing: z.array(missing).optional(),
  /** How many errors a compiler or linter listed. */
  diagnostics: count.optional(),
  /** What the check seems to have lacked because it was isolated, each with the grant that would supply it. */
  lacks: z.array(z.string()).optional(),
  /** Why a pass deserves a second look: signs of a way round the tests, and what could not be checked. */
  warnings: z.array(z.string()).optional(),
  notes: z.array(z.string()).optional(),
});

/** What one criterion showed on one revision. */
export type Evidence = z.infer<typeof evidenceSchema>;

/** How many tests passed, failed and were skipped. */
export type TestCounts = z.infer<typeof testCounts>;

/** One failing test. */
export type TestFailure = z.infer<typeof testFailure>;

/** The warnings of some evidence, each once. */
export function warningsIn(evidence: readonly Evidence[]): string[] {
  return [...new Set(evidence.flatMap(({ warnings = [] }) => warnings))];
}
