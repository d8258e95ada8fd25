import { quote } from "../reason.js";
import type { Source } from "./source.js";

/** A call's parameters. In XML every value is text. */
type Input = Record<string, string>;

// Qwen writes <function=edit> and <parameter=path>. Others write <invoke name="edit"> and <parameter name="path">.
const OPENING = /<(?:function=|invoke name=)"?[\w.-]+"?>/;
const PARAMETER = /\s*<parameter(?:=| name=)"?(\w+)"?>/y;
const VALUE_END = /<\/parameter>(?=\s*(?:<parameter[= ]|<\/(?:function|invoke)>))/g;
const CLOSING = /<\/(?:function|invoke)>(?:\s*<\/tool_call>)?\s*$/;
const TAG_IN_VALUE = /^[ \t]*<\/?(?:parameter|function|invoke|tool_call)\b|<\/parameter>\s*$/m;
/** What stands before a closing tag on its line, and is no part of the value. */
const DRESSED_END = /\n(?:[ \t#>*`]+|\d+ \| )$/;

/** The parameters of one XML tool call, given from its opening tag to its closing one. Of any other text, what is wrong. */
export function xmlParameters(text: string): Record<string, string> | string {
  const input = new Map<string, string>();
  let at = text.indexOf(">") + 1;
  const hasOwnLines = /^[^>]*>\s*<[^>]*>\r?\n/.test(text.slice(0, 200));
  for (;;) {
    PARAMETER.lastIndex = at;
    const key = PARAMETER.exec(text)?.[1];
    if (key === undefined) break;
    VALUE_END.lastIndex = PARAMETER.lastIndex;
    const value = text.slice(PARAMETER.lastIndex, VALUE_END.exec(text)?.index);
    if (VALUE_END.lastIndex === 0 || TAG_IN_VALUE.test(value) || DRESSED_END.test(value.slice(-200))) {
      return `${quote(key)} has no clear end. Close it with one </parameter>, at the start of a line.`;
    }
    if (hasOwnLines && !/^ *\r?\n/.test(value) && value.endsWith("\n")) {
      return `${quote(key)} has text on its tag's line, unlike the others. Start its value on the next line.`;
    }
    if (input.has(key)) return `${quote(key)} is given twice. Send one call for each change.`;
    // The template puts one line break on either side of a value.
    input.set(key, value.replace(/^ *\r?\n/, "").replace(/\r?\n$/, ""));
    at = VALUE_END.lastIndex;
  }
  if (CLOSING.exec(text.slice(at).trimStart())?.index !== 0) {
    return "the call has text outside its parameters. Put each value between <parameter=name> and </parameter>.";
  }
  return Object.fromEntries(input);
}

/** Reads the call that starts on the next line, alone or after its wrapper. */
export function readXmlCall(source: Source): Input | undefined {
  const line = source.peek() ?? "";
  const column = OPENING.exec(line)?.index;
  if (column === undefined || !/^\s*$|<tool_call>\s*$/.test(line.slice(0, column))) return undefined;
  const start = source.at + 1;
  source.begin();
  source.dedentThrough(CLOSING);
  const lines: string[] = [];
  while (!CLOSING.test(lines.at(-1) ?? "")) {
    const next = source.take();
    if (next === undefined) throw source.malformed("the call is cut short. End it with </function>.", start);
    lines.push(next);
  }
  const text = lines.join("\n");
  const call = xmlParameters(text.slice(text.search(OPENING)));
  if (typeof call === "string") throw source.malformed(call, start);
  return call;
}
