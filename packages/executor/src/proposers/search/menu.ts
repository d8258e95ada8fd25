import { type ActionKind, allowsAction } from "@cape-r/contract-ir";
import { lineOf } from "../../context/action-line.js";
import type { Grammar } from "../../model.js";
import type { Step } from "../../proposer.js";
import { isGuardOnly } from "../../transaction/ending.js";

/** What there is to act on. */
export interface Options {
  /** The names of the targets that can be edited. */
  targets: readonly string[];
  /** Each a path, or a path, " # " and a symbol. */
  readable: readonly string[];
}

/** The question that asks for an action, and the grammar of its answers. */
export interface Menu {
  question: string;
  grammar: Grammar;
}

/** How many targets the question spells out. The grammar holds them all. */
const NAMED = 4;

const words = (max: number): Grammar => ({ repeat: { char: /[^\n\r]/ }, min: 1, max });
const oneOf = (options: readonly Grammar[]): Grammar | undefined =>
  options.length > 0 ? { oneOf: options } : undefined;

/** The actions that the contract allows and that could help now. Nothing that does not exist can be named in them. */
export function menuFor({ mission: { state }, history }: Step, { targets, readable }: Options): Menu | undefined {
  const { contract, tasks } = state;
  const done = new Set(history().flatMap(({ action }) => (action.kind === "EDIT" ? [] : lineOf(action))));
  const fresh = (kind: ActionKind, names: readonly string[]): string[] =>
    names.filter((name) => !done.has(`${kind} ${name}`));
  const openTasks = tasks.flatMap(({ status, title }) => (status === "open" ? `done ${title}` : []));
  // A small model that may stop often does, with good moves untried. So the grammar holds these two back till the end.
  const stop = targets.length === 0 ? words(200) : null;

  const entries: [kind: ActionKind, form: string, argument: Grammar | null | undefined][] = [
    ["EDIT", targets.slice(0, NAMED).join("|"), oneOf(targets)],
    ["READ", "<path>", oneOf(fresh("READ", readable))],
    ["SEARCH", "<name>", { repeat: { char: /[\p{L}\p{N}_$.-]/u }, min: 2, max: 60 }],
    ["TOOL", Object.keys(contract.tools).join("|"), oneOf(fresh("TOOL", Object.keys(contract.tools)))],
    ["STATE_UPDATE", "note|todo|done <text>", oneOf([["note ", words(160)], ["todo ", words(80)], ...openTasks])],
    ["QUERY", "<question>", stop],
    ["ABSTAIN", "<reason>", stop],
    ["FINAL", "", isGuardOnly(state) && state.changes.length > 0 ? "" : undefined],
  ];
  const offered = entries.filter(([kind, , argument]) => argument !== undefined && allowsAction(contract, kind));
  const lines = offered.flatMap(([kind, , argument]): Grammar[] =>
    argument === null ? [] : [argument ? [kind, " ", argument] : kind],
  );
  if (lines.length === 0) return undefined;
  return {
    question: `Next action, one of:\n${offered.map(([kind, form]) => `${kind} ${form}`.trim()).join("\n")}`,
    grammar: [{ oneOf: lines }, { oneOf: ["", "\n"] }],
  };
}
