import { quote, Refusal } from "../reason.js";

/** Operations that have yet to pass the schema, and where they came from. */
export interface Found {
  format: "edit-ir" | "tool-call";
  ops: unknown[];
}

type Fields = Record<string, unknown>;
/** Reads an edit that a tool takes as one string, as `apply_patch` does. */
type ReadText = (text: string) => unknown[];

const PATH = ["path", "file_path", "filePath"];
const OLD = ["old_str", "old_string", "oldString", "oldText", "old_text"];
const NEW = ["new_str", "new_string", "newString", "newText", "new_text"];
const ALL = ["replace_all", "replaceAll"];
/** Where the model APIs put a call's arguments, or a message's calls. */
const WRAPPERS = ["tool_calls", "function", "arguments", "input", "tool_input", "args", "parameters", "content"];
const PATCHES = ["patch", "patchText", "diff", "input"];
const HAS_PATCH = /^(\*\*\* Begin Patch|@@|(<{5,9}|-{3,9}) SEARCH)/m;
const MAX_DEPTH = 8;

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const pick = (fields: Fields, keys: string[]): unknown => keys.map((key) => fields[key]).find((value) => value != null);

/** A path with a content and no tool's own word for either, which is also the shape of much ordinary data. */
export function isPlainData(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(isPlainData);
  return isFields(value) && "path" in value && "content" in value && pick(value, [...OLD, ...NEW, "op"]) === undefined;
}

const has = (item: unknown, key: RegExp): boolean => isFields(item) && Object.keys(item).some((name) => key.test(name));

/** Whether a value, or the arguments in it, look like an edit of some tool, known or not. */
export function resemblesEdit(value: unknown): boolean {
  const resembles = (item: unknown): boolean =>
    has(item, /^(?:ops|edits|tool_calls|(?:old|new)_?(?:str|string|text))$/i) ||
    (has(item, /^(?:\w*_?path|\w*file(?:_?name)?)$/i) &&
      has(item, /^(?:op|command|old|new|search|replace|content|diff|patch|code)/));
  return [value].flat().some((item) => [item, ...(isFields(item) ? Object.values(item) : [])].some(resembles));
}

export const resemblesCall = (value: unknown): boolean =>
  resemblesEdit(value) ||
  [value].flat().some((item) => has(item, /^(?:name|tool)$/) && has(item, /^(?:arguments|input|parameters)$/));

/** In XML every value is text. These are the fields that hold something else. */
export function typed(input: Record<string, string>): Fields {
  const entries = Object.entries(input).map(([key, text]) => {
    if (PATH.includes(key) || key === "command") return [key, text.trim()];
    if (ALL.includes(key)) return [key, parsed(text.toLowerCase(), key)];
    return [key, ["insert_line", "edits", "ops", "checks"].includes(key) ? parsed(text, key) : text];
  });
  return Object.fromEntries(entries);
}

/** The operations in a JSON value, or `undefined` if it is not an edit at all. */
export function readValue(value: unknown, readText: ReadText): Found | undefined {
  const isOp = (item: unknown): boolean => isFields(item) && "op" in item;
  if (Array.isArray(value) ? value.some(isOp) : isOp(value)) return { format: "edit-ir", ops: [value].flat() };
  const ops = readCalls(value, readText, 0);
  return ops && { format: "tool-call", ops };
}

function readCalls(value: unknown, readText: ReadText, depth: number): unknown[] | undefined {
  if (!isFields(value) || depth > MAX_DEPTH) return undefined;
  if (Array.isArray(value)) {
    for (const item of value) if (isFields(item) && item.type === "text") checkIsRemark(item.text);
    const items = value.filter((item) => !(isFields(item) && (item.type === "text" || item.type === "thinking")));
    const calls = items.map((item) => readCalls(item, readText, depth + 1));
    if (calls.every((call) => call === undefined)) return undefined;
    const stray = calls.indexOf(undefined);
    if (stray !== -1) throw new Refusal("malformed", `Call ${stray + 1} is not an edit. Send the edits alone.`);
    return calls.flat();
  }

  if (value.tool_calls) checkIsRemark(value.content);
  const path = pick(value, PATH);
  const ops = readCall(value, path);
  if (ops) return ops;
  for (const key of WRAPPERS) {
    const inner = readCalls(key === "arguments" ? parsed(value[key], key) : value[key], readText, depth + 1);
    if (inner) return inner;
  }
  const patch = Array.isArray(value.command) ? value.command.at(-1) : (pick(value, PATCHES) ?? value.command);
  const isPatch = typeof patch === "string" && HAS_PATCH.test(patch);
  return isPatch ? readText(typeof path === "string" ? `File: ${path}\n${patch}` : patch) : undefined;
}

/** The text beside a message's calls is not read, so it must hold no edit. */
function checkIsRemark(text: unknown): void {
  if (typeof text !== "string" || !HAS_PATCH.test(text)) return;
  throw new Refusal("malformed", "The message has an edit in its text. Send that text alone, or only calls.");
}

function parsed(value: unknown, key: string): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    throw new Refusal("malformed", `A tool call's ${quote(key)} is not valid JSON. Send the whole call again.`);
  }
}

function readCall(call: Fields, path: unknown): unknown[] | undefined {
  if (pick(call, [...OLD, ...NEW]) === undefined && path === undefined) return undefined;
  const text = (keys: string[], fields = call): string => {
    const value = pick(fields, keys);
    if (typeof value === "string") return value;
    throw new Refusal("malformed", `The tool call needs a string in ${keys.map(quote).join(" or ")}. Add it.`);
  };
  const replacement = (fields: Fields): unknown => {
    const [file, old] = [text(PATH, { ...call, ...fields }), text(OLD, fields)];
    // Only Anthropic's editor lets a deletion leave out the new text.
    const fresh = call.command === "str_replace" && pick(fields, NEW) === undefined ? "" : text(NEW, fields);
    if (old === "") return { op: "create", path: file, content: fresh };
    return { op: "replace", path: file, old, new: fresh, all: pick(fields, ALL) };
  };

  if (call.command === "create") return [{ op: "create", path, content: text(["file_text"]) }];
  if (call.command === "insert") {
    return [{ op: "insert", path, afterLine: call.insert_line, new: text(["insert_text", "new_str"]) }];
  }
  if (typeof call.command === "string" && call.command !== "str_replace") {
    const advice = 'Use "str_replace", "create" or "insert".';
    throw new Refusal("malformed", `The command ${quote(call.command)} is not an edit. ${advice}`);
  }
  const ways = [call.edits, pick(call, [...OLD, ...NEW]), call.content].filter((way) => way != null && way !== "");
  if (ways.length > 1) {
    throw new Refusal("malformed", 'Give a tool call just one of "edits", "content", and an old and a new text.');
  }
  if (Array.isArray(call.edits)) return call.edits.map((edit) => replacement(isFields(edit) ? edit : {}));
  if (call.command || pick(call, [...OLD, ...NEW]) !== undefined) return [replacement(call)];
  return typeof call.content === "string" ? [{ op: "create", path, content: call.content }] : undefined;
}
