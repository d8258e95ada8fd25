import type { z } from "zod";
import { type Problem, quoted } from "./errors.js";
import { bare, nearest } from "./nearest.js";
import { contractJsonSchema } from "./schema.js";

type Path = Problem["path"];

/** What other tools call a key, where spelling alone would suggest the wrong one. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  goal: ["task", "objective", "description", "prompt"],
  criteria: ["check", "checks", "tests", "acceptance"],
  minDepth: ["depth", "level"],
  write: ["allow", "allowed", "include", "paths", "files"],
  deny: ["exclude", "block", "forbid", "readonly", "protect"],
  hide: ["ignore", "hidden", "secrets"],
  setup: ["install", "prepare", "before"],
  memoryMB: ["memory", "ram"],
  id: ["name"],
  run: ["command", "cmd", "script"],
  repairs: ["retries", "attempts"],
  seconds: ["time", "timeout", "timeoutseconds"],
};

const EXPECTED: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  object: "keys with values",
  record: "names, each with its command, as in { lint: npm run lint }",
};

/** zod's issues as sentences that name the key and the fix. Unknown keys come first: they often explain the rest. */
export function explain(issues: readonly z.core.$ZodIssue[]): Problem[] {
  const sections = keysBySection();
  const unknown = issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") return [];
    const path = issue.path as Path;
    return issue.keys.slice(0, 20).map((key) => ({ path: [...path, key], message: unknownKey(key, path, sections) }));
  });
  const others = issues.flatMap((issue) => {
    if (issue.code === "unrecognized_keys") return [];
    const path = issue.path as Path;
    return [{ path, message: `${label(path)} ${complaint(issue)}` }];
  });
  return [...unknown, ...others];
}

export function label(path: Path): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step.slice(0, 80)}`));
  return steps.join("").slice(1) || "The contract";
}

interface Described {
  readonly properties?: Readonly<Record<string, Described>>;
  readonly items?: Described;
}

/** The valid keys under each top-level key, and under "" the top-level keys themselves. */
function keysBySection(): Map<string, string[]> {
  const { properties = {} } = contractJsonSchema() as Described;
  const inner = Object.entries(properties).map(
    ([name, value]) => [name, Object.keys((value.items ?? value).properties ?? {})] as const,
  );
  return new Map([["", Object.keys(properties)], ...inner]);
}

function unknownKey(key: string, path: Path, sections: ReadonlyMap<string, readonly string[]>): string {
  const keys = sections.get(String(path[0] ?? "")) ?? [];
  const opening = `Unknown key ${quoted(key)}${path.length > 0 ? ` in ${label(path)}` : ""}.`;
  const names = keys.flatMap((valid) => OTHER_NAMES[valid] ?? []);
  const closest = nearest(key, [...keys, ...names]) ?? "";
  const meant = keys.find((valid) => OTHER_NAMES[valid]?.includes(closest)) ?? closest;
  const home = [...sections].find(([, valid]) => valid.includes(key))?.[0];
  if (!names.includes(bare(key)) && home !== undefined) {
    return `${opening} It belongs ${home ? `under "${home}"` : "at the top level"}: move it, or check its indentation.`;
  }
  const everyday = keys.filter((valid) => !["$schema", "format", "version", "amends"].includes(valid));
  return `${opening} Did you mean "${meant}"? The keys here are ${everyday.join(", ")}.`;
}

function complaint(issue: z.core.$ZodIssue): string {
  const { input } = issue;
  switch (issue.code) {
    case "invalid_type": {
      const expected = EXPECTED[issue.expected] ?? issue.expected;
      if (input === undefined) return `is missing. Add it, as ${expected}.`;
      if (input === null) return `is empty. Give it ${expected}; in YAML, quote a value that starts with #.`;
      return `must be ${expected}, not ${shown(input)}.${issue.expected === "string" ? " Put it in quotes." : ""}`;
    }
    case "invalid_value": {
      const choices = issue.values.map(String);
      const guess = typeof input === "string" ? ` Did you mean ${nearest(input, choices)}?` : "";
      return `must be ${choices.length > 1 ? "one of " : ""}${choices.join(", ")}, not ${shown(input)}.${guess}`;
    }
    case "too_small":
      if (issue.origin === "string") return "is empty. Fill it in.";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}, not ${shown(input)}.`;
    case "too_big":
      if (issue.origin === "string") return `is longer than ${issue.maximum} characters. Shorten it.`;
      if (issue.origin === "array") return `has more than ${issue.maximum} entries. Use fewer.`;
      return `must be at most ${issue.maximum}, not ${shown(input)}.`;
    case "invalid_key":
      return "needs a name.";
    default:
      return issue.message;
  }
}

function shown(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return "a list";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "keys with values" : String(value);
}
