/**
 * The targets that a table of patterns gives for a specifier, as in `exports`, `imports` and tsconfig's `paths`. Each
 * pattern has at most one `*`. The closest match comes first, and every fallback and condition counts.
 */
export function mappedTargets(table: unknown, specifier: string): string[] {
  const fixed = (pattern: string): number => (pattern.includes("*") ? pattern.indexOf("*") : Number.MAX_SAFE_INTEGER);
  const entries = Object.entries(Object(table)).sort(([a], [b]) => fixed(b) - fixed(a));
  return entries.flatMap(([pattern, targets]) => {
    const [head = "", tail] = pattern.split("*");
    if (tail === undefined) return pattern === specifier ? stringsIn(targets) : [];
    if (!specifier.startsWith(head) || !specifier.endsWith(tail)) return [];
    const middle = specifier.slice(head.length, specifier.length - tail.length);
    return stringsIn(targets).map((target) => target.split("*").join(middle));
  });
}

/** The same for a package's `exports`, which may give its main entry's targets alone. */
export function exportedTargets(exports: unknown, subpath: string): string[] {
  const isTable = Object.keys(Object(exports)).some((key) => key.startsWith("."));
  return mappedTargets(isTable ? exports : { ".": exports }, subpath);
}

export const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(Object(value)).flatMap(stringsIn);
