import type { GenerateRequest } from "./call.js";
import { defuse } from "./defuse.js";

type Grammar = NonNullable<GenerateRequest["grammar"]>;

const LAST_CODE_POINT = 0x10ffff;
const classes = new Map<string, string>();

/** A grammar in the GBNF that both llama.cpp and vLLM read. */
export function gbnfOf(whole: Grammar): string {
  const rules = new Map<string, string>();
  // llama.cpp unrolls a repetition, so what is repeated gets a rule of its own.
  const named = (body: string): string => {
    const name = rules.get(body) ?? `r${rules.size}`;
    rules.set(body, name);
    return name;
  };
  const written = (grammar: Grammar): string => {
    if (typeof grammar === "string") return `"${defuse(grammar).replace(/[^ -~]|["\\]/gu, escaped)}"`;
    if ("char" in grammar) return classOf(grammar.char);
    if ("oneOf" in grammar) return `(${grammar.oneOf.map(written).join(" | ")})`;
    if (!("repeat" in grammar)) return grammar.map(written).join(" ") || '""';
    const { repeat, min = 0, max = Number.POSITIVE_INFINITY } = grammar;
    return `${named(written(repeat))}{${min},${Number.isFinite(max) ? max : ""}}`;
  };
  const root = written(whole);
  return [`root ::= ${root}`, ...[...rules].map(([body, name]) => `${name} ::= ${body}`), ""].join("\n");
}

/** GBNF has no `\w` or `\p{L}`, so a class is spelled out as the ranges that the expression matches. */
function classOf(char: RegExp): string {
  const known = classes.get(String(char));
  if (known) return known;
  const pattern = new RegExp(char, char.flags.replace(/[gy]/g, ""));
  const isNegated = pattern.test(String.fromCodePoint(LAST_CODE_POINT));
  // llama.cpp takes the code point 0 for the end of a text.
  const ranges: [string, string][] = [];
  for (let point = 1, last = -1; point <= LAST_CODE_POINT; point++) {
    const each = String.fromCodePoint(point);
    if (pattern.test(each) === isNegated) continue;
    const from = last === point - 1 ? ranges.pop()?.[0] : undefined;
    ranges.push([from ?? each, each]);
    last = point;
  }
  const listed = ranges.map(([from, to]) => (from === to ? escaped(from) : `${escaped(from)}-${escaped(to)}`)).join("");
  const spelled = `[${isNegated ? "^" : ""}${listed || escaped("\0")}]`;
  classes.set(String(char), spelled);
  return spelled;
}

function escaped(char: string): string {
  if (/[a-zA-Z0-9]/.test(char)) return char;
  const hex = (char.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
}
