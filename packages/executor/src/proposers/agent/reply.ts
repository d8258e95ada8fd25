import { ACTION_KINDS, type Action, actionSchema } from "@cape-r/contract-ir";
import { type Edit, readEdit } from "@cape-r/edit-ir";
import { parseChoice } from "../../context/action-line.js";
import type { ToolCall } from "../../model.js";
import { callsIn, jsonIn, MARK_OF_EDIT } from "./written-calls.js";

/** What a model said, without its thinking. */
export interface Reply {
  text: string;
  calls: ToolCall[];
  /** Whether it ran out of tokens. */
  cut: boolean;
}

/** An action, and the calls that asked for it. */
export interface Intent {
  action: Action;
  calls: readonly ToolCall[];
}

class Unreadable extends Error {}

const CUT = "Your reply was cut off for length, so none of it was carried out. Send less at a time.";
const NO_ACTION = "Your reply holds no action. Send one: an EDIT to change code, or FINAL if the goal is met.";

const EDIT_BEFORE_PATH = /^EDIT:? +(?=.*\r?\n(?:```.*\r?\n)?<{5})/gm;

/** A server may leave the opening tag in the prompt, and a thought that ran out of tokens has no closing one. */
export function withoutThinking(text: string): string {
  return text.replace(/^\s*<think>.*?(?:<\/think>\s*|$)/s, "").replace(/^(?:(?!<think>).)*?\n<\/think>\n\s*/s, "");
}

/** The actions in a reply. It is read whole or not at all, and `problem` tells the model why not. */
export function readReply({ text, calls, cut }: Reply): { intents: Intent[]; problem?: string } {
  // The part that came may read as a whole edit, and not be the one that was meant.
  if (cut) return { intents: [], problem: CUT };
  try {
    const made = calls.length > 0 ? calls : callsIn(text);
    if (made.length === 0) return { intents: [{ action: paged(actionIn(text)), calls: [] }] };
    return { intents: joined(made.map((call) => ({ action: paged(actionOf(call)), calls: [call] }))) };
  } catch (error) {
    if (error instanceof Unreadable) return { intents: [], problem: error.message };
    throw error;
  }
}

function actionIn(text: string): Action {
  const read = readEdit(text.replace(EDIT_BEFORE_PATH, ""));
  if (read.ok) return { kind: "EDIT", edit: read.edit };
  const choice = MARK_OF_EDIT.test(text) ? ({ kind: "EDIT" } as const) : parseChoice(text);
  if (choice?.kind === "EDIT") throw unreadableEdit(read.reasons);
  if (!choice) throw new Unreadable(NO_ACTION);
  return checked(choice);
}

function actionOf({ name, input }: ToolCall): Action {
  const kind = ACTION_KINDS.find((each) => each === name.toUpperCase());
  if (kind === undefined || kind === "EDIT") {
    // Models that were trained on another editor's tools call those.
    const read = readEdit(editIn(input));
    if (read.ok) return { kind: "EDIT", edit: read.edit };
    throw kind
      ? unreadableEdit(read.reasons)
      : new Unreadable(`There is no tool ${name}. Use ${ACTION_KINDS.join(", ")}.`);
  }
  if (typeof input === "string" && input.trim())
    throw new Unreadable(`The input of ${kind} is not JSON. Send it again.`);
  const given = Object.fromEntries(Object.entries(Object(input)).filter(([, value]) => value !== null && value !== ""));
  if (kind === "READ" && given.line !== undefined) given.line = Math.max(1, Number(given.line));
  if (kind !== "STATE_UPDATE") return checked({ ...given, kind });

  const { todo = [], done = [], ...rest } = given;
  const tasks = Object.entries({ open: todo, done }).flatMap(([status, titles]) =>
    [typeof titles === "string" ? (jsonIn(titles) ?? titles) : titles]
      .flat()
      .map((title) => ({ id: title, title, status, blocking: true })),
  );
  return checked({ ...(tasks.length > 0 && { tasks }), ...rest, kind });
}

/** Models send a list as its JSON text, and null for each field of a flat schema that they do not use. */
function editIn(input: unknown): string | object {
  if (typeof input === "string") return input;
  const { edit, ops, ...rest } = Object(input);
  if (edit) return editIn(edit);
  const list = typeof ops === "string" ? jsonIn(ops) : ops;
  if (!Array.isArray(list)) return Object(input);
  return {
    ...rest,
    ops: list.map((op) => Object.fromEntries(Object.entries(Object(op)).filter(([, value]) => value !== null))),
  };
}

function unreadableEdit(reasons: readonly { message: string }[]): Unreadable {
  return new Unreadable(`Your edit cannot be read, so nothing was changed. ${reasons[0]?.message}`);
}

function checked(action: { kind: string }): Action {
  const { data, error } = actionSchema.safeParse(action);
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => [...path.map(String), message].join(": "));
  throw new Unreadable(`${action.kind} cannot be read (${problems.join("; ")}). Send it again.`);
}

/** A READ that names no line would give only a long file's outline. */
function paged(action: Action): Action {
  return action.kind === "READ" && !action.symbol ? { ...action, line: action.line ?? 1 } : action;
}

/** Edits that are sent together stand or fall together, since each alone may break what the next one mends. */
function joined(intents: readonly Intent[]): Intent[] {
  const edits = intents.filter(({ action }) => action.kind === "EDIT");
  if (edits.length < 2) return [...intents];
  const ops = edits.flatMap(({ action }) => (action.kind === "EDIT" ? (action.edit as Edit).ops : []));
  const all: Intent = { action: { kind: "EDIT", edit: { ops } }, calls: edits.flatMap(({ calls }) => calls) };
  return intents.flatMap((intent) => (intent === edits[0] ? all : edits.includes(intent) ? [] : intent));
}
