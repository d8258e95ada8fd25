import { allowsCommand } from "./allows.js";
import type { Contract, ContractInput, Criterion, Limits, Sandbox, TestWork } from "./contract.js";
import { type Problem, quoted } from "./errors.js";
import { exceptionsOwed, includes, isException, rulesWithin, strayRule } from "./inclusion.js";
import { keepingUnset } from "./limits.js";
import { parseContract } from "./parse.js";

/** How long a tool may run, and so a criterion that is made of one. */
const TOOL_SECONDS = 120;

/** A request laid under a ceiling: the contract that results, or each way in which it asks for more. */
export type Narrowed = { ok: true; contract: Contract } | { ok: false; problems: Problem[] };

/**
 * The contract for a request made under a ceiling. What the request leaves out is the ceiling's. Its restrictions
 * and criteria are added to the ceiling's, and its grants and limits replace the ceiling's if they are no wider.
 *
 * @throws {ContractError} when the request is not a valid contract, with or without a goal.
 */
export function narrowContract(ceiling: Contract, request: Partial<ContractInput>): Narrowed {
  const source = "The request";
  const asked = parseContract({ ...request, goal: request.goal ?? ceiling.goal }, { source });
  const added = (list: "deny" | "hide" | "sensitive"): readonly string[] => {
    const [theirs, own] = [ceiling.scope[list], asked.scope[list]];
    return rulesWithin(theirs, own) ? own : [...theirs, ...own];
  };
  const granted = (list: "write" | "unprotect" | "unparsed"): readonly string[] => {
    const [theirs = [], own = []] = [ceiling.scope[list], asked.scope[list]];
    return request.scope?.[list] === undefined ? theirs : fenced(own, theirs);
  };
  const known = new Set(ceiling.ambiguities.filter(({ blocking }) => blocking).map(({ question }) => question));

  const merged = {
    ...{ ...ceiling, goal: asked.goal, version: 1, amends: undefined },
    ...chosen(asked, request, ["tools", "minDepth"]),
    constraints: [...new Set([...ceiling.constraints, ...asked.constraints])],
    scope: {
      ...{ write: granted("write"), unprotect: granted("unprotect"), unparsed: granted("unparsed") },
      ...{ deny: added("deny"), hide: added("hide"), sensitive: added("sensitive") },
    },
    sandbox: { ...ceiling.sandbox, ...chosen(asked.sandbox, request.sandbox) },
    setup: asked.setup
      ? { ...ceiling.setup, ...chosen(asked.setup, Object(request.setup)), run: asked.setup.run }
      : ceiling.setup,
    tests: {
      extend: request.tests?.extend ? fenced(testsOf(asked).extend, testsOf(ceiling).extend) : testsOf(ceiling).extend,
      retire: testsOf(request.tests?.retire ? asked : ceiling).retire,
    },
    limits: keepingUnset({ ...ceiling.limits, ...chosen(asked.limits, request.limits) }, ceiling.limits, asked.limits),
    forbid: [...new Set([...ceiling.forbid, ...asked.forbid])],
    criteria: criteriaOf(ceiling, asked, request),
    ambiguities: [...ceiling.ambiguities, ...asked.ambiguities.filter(({ question }) => !known.has(question))],
  };
  const contract = parseContract(merged, { source });
  const problems = widenings(ceiling, contract);
  return problems.length === 0 ? { ok: true, contract } : { ok: false, problems };
}

/** The parsed values of the keys that were written, since a default says nothing of what was wanted. */
function chosen<T extends object>(parsed: T, written: object | undefined, keys = Object.keys(parsed)): Partial<T> {
  const given = Object.entries(written ?? {}).filter(([key, value]) => keys.includes(key) && value !== undefined);
  return Object.fromEntries(given.map(([key]) => [key, parsed[key as keyof T]])) as Partial<T>;
}

/** A grant, followed by the ceiling's exceptions to it. A rule that one of them swallows is left to be refused. */
function fenced(rules: readonly string[], ceiling: readonly string[]): readonly string[] {
  if (rulesWithin(rules, ceiling)) return rules;
  const owed = rules.flatMap((rule) => {
    const exceptions = isException(rule) ? [] : (exceptionsOwed(rule, ceiling) ?? []);
    return exceptions.map((exception) => ({ exception, swallows: includes(exception, rule) }));
  });
  return owed.some(({ swallows }) => swallows) ? rules : [...rules, ...new Set(owed.map(({ exception }) => exception))];
}

const testsOf = ({ tests }: Contract): TestWork => tests ?? { extend: [], retire: [] };

const subjectOf = (criterion: Criterion): string =>
  "run" in criterion ? `run ${criterion.run}` : `keepsApi ${criterion.keepsApi}`;

/** A criterion proves something else when it is read from another report, or from none. */
const demandOf = (criterion: Criterion): string =>
  subjectOf(criterion) + ("report" in criterion ? ` with the report ${criterion.report}` : "");

/** The ceiling's criteria and then the new ones. To repeat one of the ceiling's can change only its time. */
function criteriaOf(ceiling: Contract, asked: Contract, request: Partial<ContractInput>): object[] {
  const criteria: object[] = [...ceiling.criteria];
  const written: Partial<Record<"id" | "timeoutSeconds", unknown>>[] = [request.criteria ?? []].flat();
  for (const [index, criterion] of asked.criteria.entries()) {
    const same = ceiling.criteria.findIndex((other) => subjectOf(other) === subjectOf(criterion));
    if (same < 0) criteria.push({ ...criterion, id: written[index]?.id });
    else criteria[same] = { ...criteria[same], ...chosen(criterion, written[index], ["timeoutSeconds"]) };
  }
  return criteria;
}

/** Each way in which a contract allows more, or demands less, than a ceiling. Empty if it lies under it. */
export function widenings(ceiling: Contract, contract: Contract): Problem[] {
  return [scope, tests, sandbox, setup, commands, demands, limits].flatMap((compare) => [
    ...compare(ceiling, contract),
  ]);
}

const listed = (texts: readonly string[]): string => texts.slice(0, 12).map(quoted).join(", ") || "nothing";

function problem(key: string, message: string): Problem {
  return { path: key.split("."), message: `${key} ${message}` };
}

function* scope(ceiling: Contract, contract: Contract): Generator<Problem> {
  for (const list of ["write", "unprotect", "unparsed"] as const) {
    const stray = strayRule(contract.scope[list] ?? [], ceiling.scope[list] ?? []);
    if (stray === undefined) continue;
    const next = `Stay within: ${listed(ceiling.scope[list] ?? [])}.`;
    const hint = stray.slice(0, -1).includes("/") ? "" : " A rule with no slash matches at any depth; ./ anchors it.";
    yield problem(`scope.${list}`, `has ${quoted(stray)}, which may reach past the ceiling. ${next}${hint}`);
  }
  for (const list of ["deny", "hide", "sensitive"] as const) {
    const lost = strayRule(ceiling.scope[list], contract.scope[list]);
    if (lost !== undefined)
      yield problem(`scope.${list}`, `must keep all of ${quoted(lost)}. Add no exception (!) that could reach it.`);
  }
  // A hidden file is absent from checks, so to hide a failing test would pass it.
  const extra = ceiling.criteria.length > 0 ? strayRule(contract.scope.hide, ceiling.scope.hide) : undefined;
  if (extra !== undefined)
    yield problem("scope.hide", `has ${quoted(extra)}, which the ceiling's criteria would not see. Use scope.deny.`);
}

function* tests(ceiling: Contract, contract: Contract): Generator<Problem> {
  const [most, asked] = [testsOf(ceiling), testsOf(contract)];
  const stray = strayRule(asked.extend, most.extend);
  if (stray !== undefined) {
    const next = `Stay within: ${listed(most.extend)}.`;
    yield problem("tests.extend", `has ${quoted(stray)}, which may reach past the ceiling. ${next}`);
  }
  const extra = asked.retire.filter((name) => !most.retire.includes(name));
  if (extra.length > 0)
    yield problem("tests.retire", `has ${listed(extra)}. Choose from the ceiling's: ${listed(most.retire)}.`);
}

function* grants(section: string, most: Sandbox, asked: Sandbox): Generator<Problem> {
  if (asked.network && !most.network) yield problem(`${section}.network`, "is off in the ceiling. Leave it out.");
  // A path inside a granted folder is not taken for narrower, since it may be a link that leads out of it.
  for (const list of ["env", "read"] as const) {
    const extra = asked[list].filter((grant) => !most[list].includes(grant));
    if (extra.length > 0)
      yield problem(`${section}.${list}`, `has ${listed(extra)}. Choose from the ceiling's: ${listed(most[list])}.`);
  }
}

function* sandbox({ sandbox: most }: Contract, { sandbox: asked }: Contract): Generator<Problem> {
  yield* grants("sandbox", most, asked);
  // A bound that is left out depends on the machine, so it cannot be compared with a number.
  for (const bound of ["memoryMB", "processes"] as const) {
    const [limit, value] = [most[bound], asked[bound]];
    if (limit === undefined) {
      if (value !== undefined) yield problem(`sandbox.${bound}`, "is not set in the ceiling. Leave it out.");
    } else if (value === undefined || value > limit) {
      yield problem(`sandbox.${bound}`, `is ${value ?? "not set"}. Give at most ${limit}.`);
    }
  }
}

function* setup({ setup: most }: Contract, { setup: asked }: Contract): Generator<Problem> {
  if (!most || !asked) {
    if (most) yield problem("setup", `must keep ${quoted(most.run)}.`);
    if (asked) yield problem("setup", "is not in the ceiling. Leave it out.");
    return;
  }
  if (asked.run !== most.run)
    yield problem("setup.run", `is ${quoted(asked.run)}. The ceiling allows, letter for letter: ${quoted(most.run)}.`);
  if (asked.timeoutSeconds > most.timeoutSeconds)
    yield problem("setup.timeoutSeconds", `is ${asked.timeoutSeconds}. Give at most ${most.timeoutSeconds}.`);
  // With more, an edit's code could run with the setup's grants. With fewer, what it installed could be out of date.
  if (asked.inputs.join("\0") !== most.inputs.join("\0"))
    yield problem("setup.inputs", `must be the ceiling's: ${listed(most.inputs)}.`);
  yield* grants("setup", most, asked);
}

function* commands(ceiling: Contract, contract: Contract): Generator<Problem> {
  const tools = Object.values(ceiling.tools);
  const runs = ceiling.criteria.filter((criterion) => "run" in criterion);
  for (const command of Object.values(contract.tools)) {
    if (!tools.includes(command))
      yield problem("tools", `has ${quoted(command)}. Choose from the ceiling's, letter for letter: ${listed(tools)}.`);
  }
  for (const { run, timeoutSeconds } of contract.criteria.filter((criterion) => "run" in criterion)) {
    const times = runs.filter((other) => other.run === run).map((other) => other.timeoutSeconds);
    const most = times.length > 0 ? Math.max(...times) : TOOL_SECONDS;
    if (!allowsCommand(ceiling, run)) {
      const allowed = listed([...runs.map((other) => other.run), ...tools]);
      yield problem("criteria", `would run ${quoted(run)}. The ceiling allows, letter for letter: ${allowed}.`);
    } else if (timeoutSeconds > most) {
      yield problem("criteria", `gives ${quoted(run)} ${timeoutSeconds} seconds. Give it at most ${most}.`);
    }
  }
}

function* demands(ceiling: Contract, contract: Contract): Generator<Problem> {
  const subjects = new Set(contract.criteria.map(demandOf));
  const blocking = ({ ambiguities }: Contract): string[] =>
    ambiguities.filter((ambiguity) => ambiguity.blocking).map(({ question }) => question);
  const lost = {
    criteria: ceiling.criteria.map(demandOf).filter((subject) => !subjects.has(subject)),
    forbid: ceiling.forbid.filter((kind) => !contract.forbid.includes(kind)),
    ambiguities: blocking(ceiling).filter((question) => !blocking(contract).includes(question)),
  };
  for (const [key, missing] of Object.entries(lost)) {
    if (missing.length > 0) yield problem(key, `must keep ${listed(missing)}.`);
  }
}

function* limits(ceiling: Contract, contract: Contract): Generator<Problem> {
  for (const [key, most] of Object.entries(ceiling.limits) as [keyof Limits, number][]) {
    if (contract.limits[key] > most)
      yield problem(`limits.${key}`, `is ${contract.limits[key]}. Give at most ${most}.`);
  }
  if (contract.minDepth < ceiling.minDepth)
    yield problem("minDepth", `is ${contract.minDepth}. Give at least ${ceiling.minDepth}.`);
}
