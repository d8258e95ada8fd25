import { posix } from "node:path";
import { z } from "zod";
import { ACTION_KINDS } from "./action.js";
import { type Contract, type Criterion, type Depth, FORMAT, type Sandbox, type Scope } from "./contract.js";
import { quoted } from "./errors.js";
import { command, count, entry, flag, list, path, seconds, section, text, unquoted, upperCased } from "./fields.js";
import { exceptionMistake, pathMistake, reportMistake, ruleMistake } from "./spelling.js";

const DEFAULT_TIMEOUT_SECONDS = 120;
const DEFAULT_SETUP_SECONDS = 600;

function spelt(mistakeIn: (value: string) => string | undefined): z.ZodType<string> {
  return path.superRefine((value, context) => {
    const mistake = value === "" ? undefined : mistakeIn(value);
    if (mistake) context.addIssue({ code: "custom", message: `${quoted(value)} ${mistake}`, continue: false });
  });
}

function rules({ hides = false } = {}): z.ZodType<string[]> {
  const checked = list(spelt(ruleMistake)).superRefine((texts, context) => {
    const frozen = Object.freeze([...texts]);
    for (const [index, rule] of texts.entries()) {
      const mistake = exceptionMistake(frozen, index, hides);
      if (mistake) context.addIssue({ code: "custom", path: [index], message: `${quoted(rule)} ${mistake}` });
    }
  });
  return z.preprocess((value, context) => {
    // Outside a list, `a b`, `a,b` and `-a` are more likely a list gone wrong than a file's name.
    if (typeof value === "string" && /^-|^[^{]*,|\S\s+\S/.test(value)) {
      context.addIssue(`is ${quoted(value)}, which may be several rules. Write a list, as in ["a", "b"].`);
    }
    return value;
  }, checked);
}

const scope = z.strictObject({
  write: z
    // An empty key could mean everything or nothing.
    .preprocess((value, context) => {
      if (value === null) context.addIssue('is empty. Write ["**"] for every file, or [] for none.');
      return value;
    }, rules())
    .default(["**"])
    .describe("Globs of the files that may be written. Default: every file."),
  deny: rules().default([]).describe("Globs of files that are never written. Beats write."),
  hide: rules({ hides: true }).default([]).describe("Globs of files that are never read, searched, written or shown."),
  unprotect: rules().default([]).describe("Globs of tests and runner config that may be written."),
  sensitive: rules().default([]).describe("Globs of files that are written only at L2."),
  unparsed: rules().optional().describe("Globs of files whose syntax is not judged, such as templates."),
});

function withoutEmptyUnparsed({ unparsed, ...rest }: Scope): Scope {
  return unparsed?.length ? { ...rest, unparsed } : rest;
}

const variable = z.string().regex(/^[A-Za-z_]\w*$/, "is not the name of a variable. Give the name alone, as in CI.");

const sandbox = z.strictObject({
  network: flag.default(false).describe("Whether checks may use the network. Default: false."),
  env: list(variable).default([]).describe("Names of environment variables that checks are given."),
  read: list(path).default([]).describe("Paths outside the repository that checks may read."),
  memoryMB: count(1).optional().describe("The memory that a check may hold, in MiB. Default: half the machine's."),
  processes: count(1).optional().describe("Processes and threads that a check may have. Default: 4096 or more."),
});

function withoutUnsetBounds({ memoryMB, processes, ...grants }: Sandbox): Sandbox {
  return { ...grants, ...(memoryMB && { memoryMB }), ...(processes && { processes }) };
}

const setup = z.strictObject({
  run: command.describe("A shell command that installs dependencies."),
  timeoutSeconds: seconds
    .default(DEFAULT_SETUP_SECONDS)
    .describe(`How long run may take. Default: ${DEFAULT_SETUP_SECONDS}.`),
  network: flag.default(false).describe("Whether it may use the network. Default: false."),
  env: list(variable).default([]).describe("Names of environment variables that it is given."),
  read: list(path).default([]).describe("Paths outside the repository that it may read."),
  inputs: rules().default([]).describe("Globs of files, besides manifests and lockfiles, whose change runs it again."),
});

const tests = z.strictObject({
  extend: rules().default([]).describe("Globs of test files that may gain tests, while the old ones stay as they are."),
  retire: list(path).default([]).describe("Names of tests that may be removed."),
});

const limits = z.strictObject({
  repairs: count(0).default(3).describe("Attempts to repair a rejected edit. Default: 3."),
  candidates: count(1).default(4).describe("Distinct edits in one attempt. Default: 4."),
  transactions: count(1).default(30).describe("Actions in the mission. Default: 30."),
  seconds: seconds.default(900).describe("Time for the mission. Default: 900."),
  tokens: count(1).default(20_000).describe("Tokens for the mission. Default: 20000."),
});

const criterion = z
  .strictObject({
    id: text.optional().describe("Names the criterion in evidence. Default: check or api, numbered when taken."),
    run: command.optional().describe("A shell command that must exit 0."),
    timeoutSeconds: seconds.optional().describe(`How long run may take. Default: ${DEFAULT_TIMEOUT_SECONDS}.`),
    report: spelt(reportMistake).optional().describe("The JUnit XML or TAP file that run writes its results to."),
    keepsApi: spelt(pathMistake).optional().describe("An entry file whose existing callers must still compile."),
  })
  .superRefine(({ run, keepsApi, ...rest }, context) => {
    if (run === undefined && keepsApi === undefined) context.addIssue("needs run (a command) or keepsApi (a file).");
    else if (run !== undefined && keepsApi !== undefined)
      context.addIssue("has run and keepsApi. Make it two criteria.");
    else if (run === undefined) {
      for (const key of ["timeoutSeconds", "report"] as const) {
        if (rest[key] !== undefined)
          context.addIssue({ code: "custom", path: [key], message: "goes only with run. Remove it." });
      }
    }
  })
  .meta({
    oneOf: [{ required: ["run"] }, { required: ["keepsApi"] }],
    dependencies: { timeoutSeconds: ["run"], report: ["run"] },
  });

const criteria = list(entry("run", criterion)).transform((written, context): Criterion[] => {
  const taken = new Set<string>();
  for (const [index, { id }] of written.entries()) {
    if (id === undefined) continue;
    const message = `${quoted(id)} is already the id of another criterion. Give each its own.`;
    if (taken.has(id)) context.addIssue({ code: "custom", path: [index, "id"], message });
    taken.add(id);
  }
  const freeId = (stem: string): string => {
    let id = stem;
    for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
    taken.add(id);
    return id;
  };
  const fromRoot = (file: string): string => posix.join(".", file.replaceAll("\\", "/"));
  return written.map(({ id, run, report, keepsApi = "", timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }) =>
    run === undefined
      ? { id: id ?? freeId("api"), keepsApi: fromRoot(keepsApi) }
      : { id: id ?? freeId("check"), run, timeoutSeconds, ...(report !== undefined && { report: fromRoot(report) }) },
  );
});

const tools = z.preprocess(
  (value, context) => {
    // zod would drop this key without a word.
    if (Object.hasOwn(Object(value), "__proto__")) context.addIssue("cannot name a tool __proto__. Rename it.");
    return value;
  },
  z.record(z.string().min(1), command),
);

const ambiguity = z.strictObject({
  question: text,
  blocking: flag.default(false).describe("Whether it must be answered before any edit. Default: false."),
});

const DEPTHS = { L0: "L0", L1: "L1", L2: "L2", 32: "L0", 48: "L1", 64: "L2" } as const satisfies Record<string, Depth>;

const depth = z
  .preprocess((value) => upperCased(unquoted(value)), z.literal(["L0", "L1", "L2", 32, 48, 64]))
  .transform((value) => DEPTHS[value]);

export const contractSchema: z.ZodType<Contract> = z
  .strictObject({
    $schema: z.string().optional().describe("Where editors find this schema. Not part of the contract."),
    format: z.preprocess(unquoted, z.literal(FORMAT)).default(FORMAT).describe("The version of the contract format."),
    version: count(1).default(1).describe("1, and one more for each amendment."),
    amends: z
      .string()
      .regex(/^sha256:[0-9a-f]{64}$/, "is not a contract's hash. Remove it; amending fills it in.")
      .optional()
      .describe("The hash of the version before this one."),
    goal: text.describe("What the mission is for."),
    constraints: list(text).default([]).describe("Prose for the model. Only the other keys are enforced."),
    scope: section(scope.transform(withoutEmptyUnparsed)).describe(
      "Which files the mission may touch, as .gitignore-style globs.",
    ),
    sandbox: section(sandbox.transform(withoutUnsetBounds)).describe("What checks are granted."),
    tests: section(tests).describe("What may be done to existing tests."),
    forbid: list(z.preprocess(upperCased, z.enum(ACTION_KINDS)))
      .default([])
      .describe("Kinds of action that the model may not take."),
    tools: section(tools).describe("Commands, by name, that TOOL may run besides the criteria."),
    criteria: criteria.default([]).describe("What must hold for the mission to be complete."),
    setup: z
      .preprocess((value) => value ?? undefined, entry("run", setup).optional())
      .optional()
      .describe("Runs before the checks, and again when a manifest or lockfile changes."),
    limits: section(limits).describe("What the mission may spend."),
    minDepth: depth.default("L0").describe("The shallowest level that the router may choose. Default: L0."),
    ambiguities: list(entry("question", ambiguity)).default([]).describe("What the request leaves open."),
  })
  .meta({ title: "CAPE-R contract" })
  .transform(({ $schema, amends, tests, setup, ...contract }) => ({
    ...contract,
    ...(tests.extend.length + tests.retire.length > 0 && { tests }),
    ...(setup && { setup }),
    ...(amends !== undefined && { amends }),
  }));

/** The JSON Schema (draft 7) of a contract file. The package also ships it as `contract.schema.json`. */
export function contractJsonSchema(): Record<string, unknown> {
  return z.toJSONSchema(contractSchema, { io: "input", target: "draft-7" });
}
