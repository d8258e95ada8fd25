import { brotliDecompressSync } from "node:zlib";
import { quoted } from "../narrow.js";
import { DIGEST } from "./digest.js";
import { NODE_PROBE } from "./node-probe.js";
import { PYTHON_PROBE } from "./python-probe.js";

/** How many times each line ran, by path and then by line, from 1. A line that never ran is left out. */
export type Coverage = Map<string, Map<number, number>>;

/** The lines that one test ran. */
export interface TestCoverage {
  /** As its runner spells it, so two tests may have one name. It is empty for what ran outside any test, or under a runner that is not known. */
  name: string;
  /** By path, and from 1. */
  lines: Map<string, number[]>;
}

/** What one traced run shows. */
export interface Tracing {
  counts: Coverage;
  tests: TestCoverage[];
}

interface Digest {
  counts: Record<string, Record<string, number>>;
  tests: [name: string, lines: Record<string, number[]>][];
}

/** What is printed comes from beside the check, and so is not trusted to unpack to a sensible size. */
const MAX_DIGEST_BYTES = 1 << 28;

/** A command that runs another under V8's and Python's own tracing, and prints only what ran. */
export function traced(command: string): string {
  // A command that sets one of these itself would otherwise lose the probe.
  const kept = command
    .replace(/\bPYTHONPATH=/g, '$&"$CAPE_PROBE":')
    .replace(/\bNODE_OPTIONS=/g, '$&"--require=$CAPE_PROBE/probe.cjs "');
  return [
    'CAPE_PROBE=$(mktemp -d) && export CAPE_PROBE CAPE_ROOT="$(pwd -P)" || exit',
    `printf %s ${quoted(PYTHON_PROBE)} > "$CAPE_PROBE/sitecustomize.py"`,
    `printf %s ${quoted(NODE_PROBE)} > "$CAPE_PROBE/probe.cjs"`,
    `printf %s ${quoted(DIGEST)} > "$CAPE_PROBE/digest.cjs"`,
    'NODE_OPTIONS="--require=$CAPE_PROBE/probe.cjs $NODE_OPTIONS" \\',
    `PYTHONPATH="$CAPE_PROBE\${PYTHONPATH:+:$PYTHONPATH}" /bin/sh -c ${quoted(kept)} >/dev/null 2>&1`,
    `${quoted(process.execPath)} "$CAPE_PROBE/digest.cjs" 2>/dev/null`,
    'rm -rf "$CAPE_PROBE"',
  ].join("\n");
}

/** Reads what a traced command printed. There is nothing if it timed out, or ran no code that could be traced. */
export function tracingIn(output: string): Tracing | undefined {
  try {
    const text = brotliDecompressSync(Buffer.from(output, "base64"), { maxOutputLength: MAX_DIGEST_BYTES });
    const { counts, tests } = JSON.parse(text.toString()) as Digest;
    const linesOf = (own: Record<string, number>): Map<number, number> =>
      new Map(Object.entries(own).map(([line, count]) => [Number(line), count]));
    if (Object.keys(counts).length === 0) return undefined;
    return {
      counts: new Map(Object.entries(counts).map(([path, own]) => [path, linesOf(own)])),
      tests: tests.map(([name, lines]) => ({ name, lines: new Map(Object.entries(lines)) })),
    };
  } catch {
    return undefined;
  }
}
