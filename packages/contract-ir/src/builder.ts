import type { ActionKind } from "./action.js";
import type { Contract, ContractInput, Limits, Sandbox, Scope, Setup, TestWork } from "./contract.js";
import { keepingUnset } from "./limits.js";
import { parseContract } from "./parse.js";

/** Builds a contract in code. Each call gives a new builder, so a half-built one can be shared as a template. */
export interface ContractBuilder {
  /** Adds prose for the model. */
  constraint(text: string): ContractBuilder;
  /** Adds to the files that may be written. Without it, all may. */
  write(...globs: string[]): ContractBuilder;
  /** Adds to the files that are never written. */
  deny(...globs: string[]): ContractBuilder;
  /** Adds to the files that are never read, searched, written or shown. */
  hide(...globs: string[]): ContractBuilder;
  /** Adds to the tests and runner config that may be written. */
  unprotect(...globs: string[]): ContractBuilder;
  /** Adds to the files that are written only at L2. */
  sensitive(...globs: string[]): ContractBuilder;
  /** Sets what may be done to existing tests. */
  tests(work: Partial<TestWork>): ContractBuilder;
  /** Sets what checks are granted. */
  sandbox(grants: Partial<Sandbox>): ContractBuilder;
  /** Sets the command that installs what checks need, and its own grants. */
  setup(command: string, options?: Partial<Omit<Setup, "run">>): ContractBuilder;
  /** Adds to the kinds of action that the model may not take. */
  forbid(...kinds: ActionKind[]): ContractBuilder;
  /** Names a command that TOOL may run. */
  tool(name: string, command: string): ContractBuilder;
  /** Adds a criterion: this command exits 0. */
  run(command: string, options?: { id?: string; timeoutSeconds?: number; report?: string }): ContractBuilder;
  /** Adds a criterion: existing callers of this file's exports still compile. */
  keepsApi(entry: string, options?: { id?: string }): ContractBuilder;
  /** Sets what the mission may spend. */
  limits(limits: Partial<Limits>): ContractBuilder;
  /** Sets the shallowest level that the router may choose. */
  minDepth(depth: NonNullable<ContractInput["minDepth"]>): ContractBuilder;
  /** Adds something that the request leaves open. */
  ambiguity(question: string, options?: { blocking?: boolean }): ContractBuilder;
  /** Checks and freezes the contract, as `parseContract` does. */
  build(): Contract;
}

/** Starts a contract with its goal. */
export function contractFor(goal: string): ContractBuilder {
  return builderOf({ goal });
}

function builderOf(draft: ContractInput): ContractBuilder {
  const { constraints = [], scope = {}, forbid = [], criteria = [], ambiguities = [] } = draft;
  const set = (changes: Partial<ContractInput>): ContractBuilder => builderOf({ ...draft, ...changes });
  const addRules =
    (list: keyof Scope) =>
    (...globs: string[]): ContractBuilder =>
      set({ scope: { ...scope, [list]: [...(scope[list] ?? []), ...globs] } });
  return {
    constraint: (text) => set({ constraints: [...constraints, text] }),
    write: addRules("write"),
    deny: addRules("deny"),
    hide: addRules("hide"),
    unprotect: addRules("unprotect"),
    sensitive: addRules("sensitive"),
    tests: (work) => set({ tests: { ...draft.tests, ...work } }),
    sandbox: (grants) => set({ sandbox: { ...draft.sandbox, ...grants } }),
    setup: (run, options) => set({ setup: { ...options, run } }),
    forbid: (...kinds) => set({ forbid: [...forbid, ...kinds] }),
    tool: (name, command) => set({ tools: { ...draft.tools, [name]: command } }),
    run: (run, options) => set({ criteria: [...criteria, { ...options, run }] }),
    keepsApi: (keepsApi, options) => set({ criteria: [...criteria, { ...options, keepsApi }] }),
    limits: (limits) => set({ limits: keepingUnset({ ...draft.limits, ...limits }, draft.limits, limits) }),
    minDepth: (minDepth) => set({ minDepth }),
    ambiguity: (question, options) => set({ ambiguities: [...ambiguities, { ...options, question }] }),
    build: () => parseContract(draft),
  };
}
