import { type Contract, FORMAT } from "./contract.js";
import { savedText } from "./decode.js";
import { readDocument } from "./document.js";
import { ContractError, type ContractErrorCode, type Problem, quoted } from "./errors.js";
import { explain, label } from "./explain.js";
import { unquoted } from "./fields.js";
import { markUnset } from "./limits.js";
import { contractSchema } from "./schema.js";
import { rootMistake } from "./spelling.js";

const MAX_SIZE = 1024 * 1024;
const MAX_PROBLEMS = 100;

/** Options for `parseContract`. */
export interface ParseOptions {
  /** What messages call the contract, usually its file's name. */
  readonly source?: string;
  /** The repository's absolute path. A rule that starts with it is refused, since it would match nothing. */
  readonly root?: string;
}

const parsed = new WeakSet<object>();

/**
 * Checks a contract, fills in its defaults and freezes it. Takes YAML or JSON as text or as a file's bytes, or an
 * object. Parsing a parsed contract changes nothing.
 *
 * @throws {ContractError} naming each mistake, with its line when there is text.
 */
export function parseContract(input: string | Uint8Array | object, { source, root }: ParseOptions = {}): Contract {
  const written =
    typeof input === "string" || input instanceof Uint8Array ? readDocument(textOf(input, source), source) : undefined;
  const value = written ? written.value : input;
  const fail = (code: ContractErrorCode, problems: readonly Problem[]): never => {
    const located = problems
      .slice(0, MAX_PROBLEMS)
      .map((problem) => (written ? { ...problem, line: written.lineOf(problem.path) } : problem));
    throw new ContractError(code, located, source);
  };

  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return fail("invalid-contract", [{ path: [], message: notAContract(value) }]);
  }
  const format = "format" in value ? unquoted(value.format) : FORMAT;
  if (typeof format === "number" && format > FORMAT) {
    const message = `Its format is ${format}, and this version reads up to ${FORMAT}. Upgrade CAPE-R.`;
    return fail("contract-too-new", [{ path: ["format"], message }]);
  }
  let contract = value as Contract;
  if (!parsed.has(value)) {
    const result = contractSchema.safeParse(value, { reportInput: true });
    if (!result.success) return fail("invalid-contract", explain(result.error.issues.slice(0, MAX_PROBLEMS)));
    markUnset(result.data.limits, contract.limits);
    contract = deepFreeze(result.data);
    parsed.add(contract);
  }
  const absolute = root === undefined ? [] : absoluteRules(contract, root);
  return absolute.length > 0 ? fail("invalid-contract", absolute) : contract;
}

function textOf(input: string | Uint8Array, source: string | undefined): string {
  if (input.length > MAX_SIZE) {
    const message = "Larger than 1 MiB. Check that this is the contract, and keep long text in the repository.";
    throw new ContractError("contract-too-large", [{ path: [], message }], source);
  }
  const text = savedText(input);
  if (!text.includes("\0")) return text;
  const fix = typeof input === "string" ? "If the file is UTF-16, pass its bytes" : "Save it as UTF-8";
  throw new ContractError("invalid-contract", [{ path: [], message: `Not text: it holds NUL bytes. ${fix}.` }], source);
}

function notAContract(value: unknown): string {
  const example = 'A contract is keys with values, at least "goal: <what to do>".';
  if (value === null || value === undefined) return `It is empty. ${example}`;
  if (typeof value === "string" && /^\S+\.(?:ya?ml|json)$/.test(value)) {
    return `${quoted(value)} looks like a file's name. Read the file, and pass what it holds.`;
  }
  return `It is ${Array.isArray(value) ? "a list" : "a single value"}. ${example}`;
}

function absoluteRules(contract: Contract, root: string): Problem[] {
  const lists: [section: string, list: string, rules: readonly string[]][] = [
    ...Object.entries<readonly string[]>({ ...contract.scope }).map(
      ([list, rules]): [string, string, readonly string[]] => ["scope", list, rules],
    ),
    ["tests", "extend", contract.tests?.extend ?? []],
    ["setup", "inputs", contract.setup?.inputs ?? []],
  ];
  return lists.flatMap(([section, list, rules]) =>
    rules.flatMap((rule, index) => {
      const path = [section, list, index];
      const mistake = rootMistake(rule, root);
      return mistake ? [{ path, message: `${label(path)} ${quoted(rule)} ${mistake}` }] : [];
    }),
  );
}

function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}
