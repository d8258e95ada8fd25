import type { ActionKind } from "./action.js";

/** The newest contract format that this package reads, and the one it writes. */
export const FORMAT = 1;

/** How deep the model runs: 32, 48 or 64 layers of 64. */
export type Depth = "L0" | "L1" | "L2";

/** Holds when its shell command exits 0 in time. */
export interface RunCriterion {
  readonly id: string;
  readonly run: string;
  readonly timeoutSeconds: number;
  /** The JUnit XML or TAP file that the command writes, from the root. `*` stands for any text, folders included. */
  readonly report?: string;
}

/** Holds when existing callers of an entry file's exports still compile. */
export interface ApiCriterion {
  readonly id: string;
  /** A root-relative POSIX path. */
  readonly keepsApi: string;
}

/** Something that must hold for a mission to be complete. Tell the two apart with `"run" in criterion`. */
export type Criterion = RunCriterion | ApiCriterion;

/** Which files a mission may touch, as lists of globs. */
export interface Scope {
  readonly write: readonly string[];
  /** Never written. Beats `write`. */
  readonly deny: readonly string[];
  /** Never read, searched, written or shown. */
  readonly hide: readonly string[];
  /** Tests and runner config that may be written although a criterion depends on them. */
  readonly unprotect: readonly string[];
  /** Written only at L2. */
  readonly sensitive: readonly string[];
  /** Files whose syntax is not judged. Absent when there are none, so that a contract without it keeps its hash. */
  readonly unparsed?: readonly string[];
}

/** What checks are granted beyond the tree. */
export interface Sandbox {
  readonly network: boolean;
  /** Names of environment variables to pass on. */
  readonly env: readonly string[];
  /** Paths outside the tree that stay readable. */
  readonly read: readonly string[];
  /** The memory that a check's processes may hold together, in MiB. Absent when it is left to the machine's size. */
  readonly memoryMB?: number;
  /** How many processes and threads a check may have at once. Absent likewise. */
  readonly processes?: number;
}

/** A command that installs what checks need. Its grants are its own: it has none of theirs, and they none of its. */
export interface Setup extends Pick<Sandbox, "network" | "env" | "read"> {
  readonly run: string;
  readonly timeoutSeconds: number;
  /** Globs of the files, besides manifests and lockfiles, whose change has it run again. */
  readonly inputs: readonly string[];
}

/** What may be done to existing tests, short of unprotecting them. */
export interface TestWork {
  /** Globs of test files that may gain tests, while those that they have stay as they are. */
  readonly extend: readonly string[];
  /** Names of tests that may be removed. */
  readonly retire: readonly string[];
}

/** What a mission may spend. */
export interface Limits {
  readonly repairs: number;
  readonly candidates: number;
  readonly transactions: number;
  readonly seconds: number;
  readonly tokens: number;
}

/** Something that the request leaves open. A blocking one is asked before any edit. */
export interface Ambiguity {
  readonly question: string;
  readonly blocking: boolean;
}

/** A parsed contract: deep-frozen JSON data with every default filled in. */
export interface Contract {
  readonly format: typeof FORMAT;
  /** 1, and one more for each amendment. */
  readonly version: number;
  /** The hash of the version before this one. */
  readonly amends?: string;
  readonly goal: string;
  /** Prose for the model. Nothing enforces it. */
  readonly constraints: readonly string[];
  readonly scope: Scope;
  /** Absent when it allows nothing, so that a contract without it keeps its hash. */
  readonly tests?: TestWork;
  readonly sandbox: Sandbox;
  /** Absent when there is none, so that a contract without it keeps its hash. */
  readonly setup?: Setup;
  readonly forbid: readonly ActionKind[];
  /** Commands that TOOL may run besides the criteria, by name. */
  readonly tools: Readonly<Record<string, string>>;
  readonly criteria: readonly Criterion[];
  readonly limits: Limits;
  readonly minDepth: Depth;
  readonly ambiguities: readonly Ambiguity[];
}

/** A contract as it is written: only `goal` is required. */
export interface ContractInput {
  readonly goal: string;
  readonly constraints?: readonly string[];
  readonly scope?: Partial<Scope>;
  readonly tests?: Partial<TestWork>;
  readonly sandbox?: Partial<Sandbox>;
  /** In an amendment, `null` removes it. */
  readonly setup?: string | (Pick<Setup, "run"> & Partial<Setup>) | null;
  readonly forbid?: readonly ActionKind[];
  readonly tools?: Readonly<Record<string, string>>;
  readonly criteria?: readonly (
    | { readonly id?: string; readonly run: string; readonly timeoutSeconds?: number; readonly report?: string }
    | { readonly id?: string; readonly keepsApi: string }
  )[];
  readonly limits?: Partial<Limits>;
  readonly minDepth?: Depth | 32 | 48 | 64;
  readonly ambiguities?: readonly { readonly question: string; readonly blocking?: boolean }[];
}
