import type { ToolCall } from "../../model.js";

const TAGGED = /^<tool_call>(.*?)<\/tool_call>\s*$/gms;
const FENCED = /^(`{3,})(?:json|xml)?\s*\n(.*)\n\1$/s;
const FUNCTION = /^<function=([\w.-]+)>(.*)<\/function>$/s;
const PARAMETER = /<parameter=(\w+)>\n?(.*?)\n?<\/parameter>/gs;

/**
 * The tool calls that a reply spells out, as a model does when its server does not parse them: between Qwen's tags, or
 * as a reply that is nothing but one JSON call or action. None, unless all of them can be read.
 */
export function callsIn(text: string): ToolCall[] {
  const tagged = [...text.matchAll(TAGGED)].map(([, inside = ""]) => inside);
  const calls = (tagged.length > 0 ? tagged : [FENCED.exec(text.trim())?.[2] ?? text]).map((each) =>
    callIn(each.trim()),
  );
  return calls.every((call) => call !== undefined) ? calls : [];
}

function callIn(text: string): ToolCall | undefined {
  const [, called, body = ""] = FUNCTION.exec(text) ?? [];
  if (called) {
    const input = Object.fromEntries([...body.matchAll(PARAMETER)].map(([, key, value]) => [key, value]));
    return { id: "", name: called, input };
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
