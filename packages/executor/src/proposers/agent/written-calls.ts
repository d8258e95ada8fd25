import { xmlParameters } from "@cape-r/edit-ir";
import type { ToolCall } from "../../model.js";

const TAGGED = /^<tool_call>(.*?)<\/tool_call>\s*$/gms;
const FENCED = /^(`{3,})(?:json|xml)?\s*\n(.*)\n\1$/s;
const FUNCTION = /^<function=([\w.-]+)>.*<\/function>$/s;
/** What only an edit or a call has. An action's name inside one, whole or broken, is just text. */
export const MARK_OF_EDIT = /^(?:<{5}|-{5,} SEARCH|@@ |\*\*\* Begin Patch|<function=)|"ops"\s*:/m;

/**
 * The tool calls that a reply spells out, as a model does when its server does not parse them: between Qwen's tags, or
 * as a reply that is nothing but one JSON call or action. None, unless all of them can be read.
 */
export function callsIn(text: string): ToolCall[] {
  const tagged = [...text.matchAll(TAGGED)].map(([, inside = ""]) => inside);
  // To carry the calls out would drop an edit or a broken call beside them.
  const rest = tagged.length > 0 ? text.replace(TAGGED, "") : "";
  if (MARK_OF_EDIT.test(rest) || /^<tool_call>/m.test(rest)) return [];
  const calls = (tagged.length > 0 ? tagged : [FENCED.exec(text.trim())?.[2] ?? text]).map((each) =>
    callIn(each.trim()),
  );
  return calls.every((call) => call !== undefined) ? calls : [];
}

function callIn(text: string): ToolCall | undefined {
  const called = FUNCTION.exec(text)?.[1];
  if (called) {
    const input = xmlParameters(text);
    return typeof input === "string" ? undefined : { id: "", name: called, input };
  }
  const { kind, ...fields } = Object(jsonIn(text));
  if (typeof kind === "string") return { id: "", name: kind, input: fields };
  const { name, arguments: input } = fields;
  if (typeof name !== "string" || input === undefined) return undefined;
  return { id: "", name, input: typeof input === "string" ? (jsonIn(input) ?? input) : input };
}

/** Undefined if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
