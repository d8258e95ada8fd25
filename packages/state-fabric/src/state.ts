import type { Contract, Evidence, Limits } from "@cape-r/contract-ir";
import { castDraft, type Draft, freeze, produce } from "immer";
import type { Base, EndStatus, LoggedEvent, StoredChange, Task, Transaction, Usage } from "./events.js";
import { charge, noUsage } from "./usage.js";

/** All that is known of a mission at one point of its log. It is frozen. */
export interface MissionState {
  readonly id: string;
  readonly kind: "mission" | "apply";
  /** A mission whose process died stays `running`, and can be resumed. */
  readonly status: "running" | EndStatus;
  readonly reason?: string | undefined;
  /** The contract in force, which is the last of `contracts`. */
  readonly contract: Contract;
  readonly contracts: readonly Contract[];
  /** The limits that the contract's author left out. Where it is absent, as in a record of format 1, all are set. */
  readonly unsetLimits?: readonly (keyof Limits)[] | undefined;
  /** What `startMission` was given, such as which model to load. */
  readonly settings: unknown;
  /** Both revisions are empty for an `apply` that had no reason to read the tree. */
  readonly baseRevision: string;
  readonly revision: string;
  readonly base?: Base | undefined;
  /** What leads from `baseRevision` to `revision`. */
  readonly changes: readonly StoredChange[];
  /** The diff that the mission ended with. */
  readonly diff: string;
  /** Whether the changes are in the user's tree. */
  readonly tree: "unwritten" | "written" | "undone";
  readonly writing?: { readonly ticket: string; readonly undo: boolean } | undefined;
  /** The folders that were there already when files were made in them, and which `undo` therefore leaves. */
  readonly folders: readonly string[];
  /** Each has the `revision` that the mission was at when it was proposed. */
  readonly transactions: readonly Readonly<Transaction & { revision: string }>[];
  /** Oldest first, for every revision that the mission has been at. A rejected edit's stays in its transaction. */
  readonly evidence: readonly Evidence[];
  readonly tasks: readonly Readonly<Task>[];
  readonly notes: readonly string[];
  readonly tools: readonly Readonly<{
    name: string;
    output: string;
    exitCode?: number | undefined;
    revision: string;
  }>[];
  readonly questions: readonly Readonly<{ question: string; answer?: string }>[];
  /** The executor's own events, oldest first, each with how many transactions had been recorded before it. */
  readonly custom?: readonly Readonly<{ name: string; data?: unknown; transactions: number }>[];
  readonly usage: Readonly<Usage>;
  /** Working time so far, which leaves out any time between a stop and a resume. */
  readonly elapsedMs: number;
  readonly startedAt: string;
  readonly updatedAt: string;
  /** How many events this state comes from. */
  readonly events: number;
}

/** The state that a log leads to, starting from nothing or from the state before these events. */
export function replay(id: string, events: readonly LoggedEvent[], from?: MissionState): MissionState {
  const start = from ?? initialState(id, events[0]);
  return produce(start, (state) => {
    for (const event of events) {
      apply(state, castDraft(event));
      state.elapsedMs += event.spentMs;
      state.updatedAt = event.at;
      state.events = event.seq;
    }
  });
}

/** The latest evidence for each criterion, if it is about the revision that the mission is at now. */
export function currentEvidence(state: MissionState): Evidence[] {
  return state.contract.criteria.flatMap(
    ({ id }) => state.evidence.findLast((item) => item.criterion === id && item.revision === state.revision) ?? [],
  );
}

function initialState(id: string, first: LoggedEvent | undefined): MissionState {
  if (first?.type !== "started") throw new TypeError("A log begins with its started event.");
  const { kind, contract, unsetLimits, settings, base, at } = first;
  const revision = base?.revision ?? "";
  const state: MissionState = {
    ...{ id, kind, status: "running", contract, contracts: [contract], settings },
    ...{ base, baseRevision: revision, revision, changes: [], diff: "", tree: "unwritten", folders: [] },
    ...{ transactions: [], evidence: [], tasks: [], notes: [], tools: [], questions: [] },
    ...(unsetLimits && { unsetLimits }),
    usage: noUsage(),
    ...{ elapsedMs: 0, startedAt: at, updatedAt: at, events: 0 },
  };
  return freeze(state, true);
}

function apply(state: Draft<MissionState>, event: Draft<LoggedEvent>): void {
  switch (event.type) {
    case "started":
      break;
    case "amended":
      state.evidence = state.evidence.filter((item) => meansTheSame(state.contract, event.contract, item.criterion));
      state.contract = event.contract;
      state.contracts.push(event.contract);
      if (event.unsetLimits) state.unsetLimits = event.unsetLimits;
      break;
    case "rebased":
      state.base = event.base;
      state.baseRevision = event.base.revision;
      state.revision = event.revision;
      break;
    case "evidence":
      state.evidence.push(...event.evidence);
      break;
    case "transaction": {
      const { type, seq, at, spentMs, ...transaction } = event;
      state.transactions.push({ ...transaction, revision: state.revision });
      if (event.ok && event.action.kind === "EDIT") state.evidence.push(...(event.evidence ?? []));
      charge(state.usage, event);
      break;
    }
    case "committed":
      state.changes = combine(state.changes, event.changes);
      state.revision = event.revision ?? "";
      break;
    case "task": {
      const known = state.tasks.findIndex((task) => task.id === event.task.id);
      state.tasks[known < 0 ? state.tasks.length : known] = event.task;
      break;
    }
    case "note":
      state.notes.push(event.text);
      break;
    case "tool":
      state.tools.push({ name: event.name, output: event.output, exitCode: event.exitCode, revision: state.revision });
      break;
    case "question":
      state.questions.push({ question: event.question });
      break;
    case "answer": {
      const open = state.questions.find((question) => question.answer === undefined);
      if (open) open.answer = event.answer;
      break;
    }
    case "usage":
      charge(state.usage, event);
      break;
    case "custom":
      state.custom ??= [];
      state.custom.push({ name: event.name, data: event.data, transactions: state.transactions.length });
      break;
    case "resumed":
      state.status = "running";
      state.reason = undefined;
      break;
    case "write-began":
      state.writing = { ticket: event.ticket, undo: event.undo };
      state.folders = event.folders ?? state.folders;
      break;
    case "write-ended":
      endWrite(state, event.landed, event.reason);
      break;
    case "ended":
      state.status = event.status;
      state.reason = event.reason;
      state.diff = event.diff ?? "";
      break;
    default:
      event satisfies never;
  }
}

function endWrite(state: Draft<MissionState>, landed: boolean, reason: string | undefined): void {
  if (landed) state.tree = state.writing?.undo ? "undone" : "written";
  state.writing = undefined;
  if (state.status !== "running") return;
  if (state.kind === "apply") {
    // An apply is its write, so it needs no process to come back and end it.
    const doubt = doubtAbout(state);
    state.status = landed ? (doubt ? "unproven" : "complete") : "failed";
    state.reason = landed ? doubt : reason;
    state.diff = state.transactions[0]?.diff ?? "";
  } else if (state.tree === "undone") {
    state.status = "failed";
    state.reason = "It was undone before it ended.";
  }
}

/** Why an apply's evidence does not prove the revision that it wrote, if it does not. */
function doubtAbout(state: MissionState): string | undefined {
  if (state.evidence.some(({ outcome }) => outcome !== "passed"))
    return "It is a step on the way: not every criterion holds yet.";
  const moved = state.base && currentEvidence(state).length < state.contract.criteria.length;
  return moved ? "Other files changed while it was judged, so its evidence is for another revision." : undefined;
}

/** Evidence gathered under one contract counts under another only if the same check would run in the same way. */
function meansTheSame(before: Contract, after: Contract, criterion: string): boolean {
  const meaning = ({ criteria, sandbox, setup }: Contract): string =>
    JSON.stringify([criteria.find(({ id }) => id === criterion), sandbox, setup]);
  return meaning(before) === meaning(after);
}

function combine(earlier: readonly StoredChange[], later: readonly StoredChange[]): StoredChange[] {
  const net = new Map(earlier.map((change) => [change.path, change]));
  for (const change of later) {
    const first = (net.get(change.path) ?? change).before;
    const permissions = first?.permissions ?? change.before?.permissions;
    net.set(change.path, { ...change, before: first && permissions !== undefined ? { ...first, permissions } : first });
  }
  const real = [...net.values()].filter(
    ({ before, after }) => before?.hash !== after?.hash || before?.mode !== after?.mode,
  );
  return real.sort((a, b) => (a.path < b.path ? -1 : 1));
}
