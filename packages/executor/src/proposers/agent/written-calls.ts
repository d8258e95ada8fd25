import type { ToolCall } from "../../model.js";

const TAGGED = /^<tool_call>(.*?)<\/tool_call>\s*$/gms;
const FENCED = /^(`{3,})(?:json|xml)?\s*\n(.*)\n\1$/s;
const FUNCTION = /^<function=([\w.-]+)>(.*)<\/function>$/s;
const PARAMETER = /<parameter=(\w+)>\n?(.*?)\n?<\/parameter>/gs;
/** An edit or a broken call beside the calls, which to carry those out would drop. */
const LEFT_OVER = /^(?:<{5}|-{5,} SEARCH|@@ |\*\*\* Begin Patch|<tool_call>|<function=)/m;

/**
 * The tool calls that a reply spells out, as a model does when its server does not parse them: between Qwen's tags, or
 * as a reply that is nothing but one JSON call or action. None, unless all of them can be read.
 */
export function callsIn(text: string): ToolCall[] {
  const tagged = [...text.matchAll(TAGGED)].map(([, inside = ""]) => inside);
  if (tagged.length > 0 && LEFT_OVER.test(text.replace(TAGGED, ""))) return [];
  const calls = (tagged.length > 0 ? tagged : [FENCED.exec(text.trim())?.[2] ?? text]).map((each) =>
    callIn(each.trim()),
  );
  return calls.every((call) => call !== undefined) ? calls : [];
}

function callIn(text: string): ToolCall | undefined {
  const [, called, body = ""] = FUNCTION.exec(text) ?? [];
  if (called) {
    const parameters = [...body.matchAll(PARAMETER)].map(([, key, value = ""]) => [key, value] as const);
    const input = Object.fromEntries(parameters);
    const isWhole = body.replace(PARAMETER, "").trim() === "" && Object.keys(input).length === parameters.length;
    const runsOn = parameters.some(([, value]) => /^<parameter=/m.test(value));
    return isWhole && !runsOn ? { id: "", name: called, input } : undefined;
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
