import {
  type ActionKind,
  amendContract,
  type Contract,
  ContractError,
  type ContractInput,
  parseContract,
} from "@cape-r/contract-ir";
import { type Clause, clausesOf } from "./clauses.js";
import { detectChecks } from "./commands.js";
import { fold, PRESCRIBES } from "./language.js";
import { narrowed } from "./narrow.js";
import { projectAt } from "./project.js";
import { questionText } from "./questions.js";
import { type Setting, type Term, termsFor, termsOfTask } from "./terms.js";
import { wishOf } from "./wishes.js";

/** A request in plain words, and the tree that it is about. */
export interface DraftOptions {
  root: string;
  /** In English or French. */
  goal: string;
  /** Commands that must pass, in place of the project's own test command. */
  checks?: readonly string[];
  /** A contract to amend. The goal can narrow its scope, but cannot widen it or add a command to those that it has. */
  base?: Contract;
}

/** A contract for review. Each clause of the goal that rules something out is in at least one of the three lists. */
export interface Draft {
  contract: Contract;
  /** The clauses that became rules, each with its rules, as in `deny src/billing/**`. */
  enforced: { words: string; rules: string[] }[];
  /** The clauses that no rule holds. */
  unenforced: { words: string; reason: string }[];
  /** The contract's blocking `ambiguities`, and a request for a command if it has none to run. */
  questions: string[];
}

type ReadClause = Clause & { terms: Term[] };

const NO_PROOF =
  "No test command was found, and with no command to run there is no proof. Which one shows that this is done?";

const MAX_GOAL_LENGTH = 20_000;

/** The goal holds the others too, and each one lengthens every prompt. */
const MAX_CONSTRAINTS = 12;

/** Turns a request into a contract, by the tree's real folders, entry points and commands. It uses no model. */
export async function draftContract({ root, goal, checks = [], base }: DraftOptions): Promise<Draft> {
  if (String(goal).length > MAX_GOAL_LENGTH) {
    const message = `The goal is over ${MAX_GOAL_LENGTH} characters. Shorten it, or write the contract yourself.`;
    throw new ContractError("contract-too-large", [{ path: ["goal"], message }], "The request");
  }
  const given = [...(base?.criteria ?? []), ...checks.map((run) => ({ run }))];
  const criteria = given.some((each) => "run" in each) ? given : [...detectChecks(root), ...given];
  const start = parseContract({ ...base, goal, criteria }, { source: "The request" });
  const clauses = readClauses(start.goal, {
    project: await projectAt(root),
    tests: commandsOf(start),
    mayAddCommands: base === undefined || commandsOf(base).length === 0,
  });
  const changes = changesTo(start, clauses);
  const contract = base ? amendContract(base, changes) : parseContract(changes);
  const asked = contract.ambiguities.flatMap(({ question, blocking }) => (blocking ? question : []));
  return {
    contract,
    enforced: clauses.flatMap(({ words, terms }) => {
      const rules = terms.flatMap((term) => ("value" in term ? `${term.key} ${term.value}` : []));
      return rules.length > 0 ? { words, rules } : [];
    }),
    unenforced: clauses.flatMap(({ words, terms }) =>
      unique(terms.flatMap((term) => ("reason" in term ? term.reason : []))).map((reason) => ({ words, reason })),
    ),
    questions: commandsOf(contract).length > 0 ? asked : [...asked, NO_PROOF],
  };
}

function readClauses(goal: string, tree: Pick<Setting, "project" | "tests" | "mayAddCommands">): ReadClause[] {
  const clauses = clausesOf(goal).map((clause) => ({ ...clause, wish: wishOf(clause) }));
  const task = clauses.flatMap(({ words, wish }) => (["task", "prose"].includes(wish.kind) ? words : [])).join("\n");
  const setting = { ...tree, task, taskTerms: termsOfTask(task) };
  return clauses.map(({ wish, ...clause }, index) => ({
    ...clause,
    words: clause.negated ? `not: ${clause.words}` : clause.words,
    terms: termsFor(clause, wish, { ...setting, previous: clauses[index - 1] }),
  }));
}

function changesTo(start: Contract, clauses: readonly ReadClause[]): ContractInput {
  const terms = clauses.flatMap((clause) => clause.terms);
  const valuesOf = (key: Term["key"]): string[] =>
    terms.flatMap((term) => (term.key === key && "value" in term ? term.value : []));
  const questions = unique(terms.flatMap((term) => ("question" in term ? questionText(term.question) : [])));
  const entries = unique(valuesOf("keepsApi")).filter(
    (entry) => !start.criteria.some((each) => "keepsApi" in each && each.keepsApi === entry),
  );
  const commands = new Map(terms.flatMap((term) => (term.key === "run" ? [[term.value, term.id] as const] : [])));
  for (const command of commandsOf(start)) commands.delete(command);
  const scope = { write: unique(valuesOf("write")), deny: valuesOf("deny"), hide: unique(valuesOf("hide")) };
  return {
    goal: start.goal,
    constraints: [
      ...start.constraints,
      ...unique(clauses.filter(isOrder).map(({ words }) => words)).slice(0, MAX_CONSTRAINTS),
    ],
    scope: narrowed(start.scope, scope),
    forbid: unique([...start.forbid, ...valuesOf("forbid")]) as ActionKind[],
    criteria: [
      ...start.criteria,
      ...[...commands].map(([run, id]) => ({ id, run })),
      ...entries.map((keepsApi) => ({ keepsApi })),
    ],
    ambiguities: [...start.ambiguities, ...questions.map((question) => ({ question, blocking: true }))],
  };
}

/** An unenforced order is put to the model as a constraint. A complaint, such as "it doesn't round", must not be. */
function isOrder({ words, negated, quoted, terms }: ReadClause): boolean {
  return terms.some(({ key }) => key === "unenforced") && !quoted && (negated || PRESCRIBES.test(fold(words)));
}

function commandsOf({ criteria }: Contract): string[] {
  return criteria.flatMap((each) => ("run" in each ? each.run : []));
}

function unique(texts: readonly string[]): string[] {
  return [...new Set(texts)];
}
