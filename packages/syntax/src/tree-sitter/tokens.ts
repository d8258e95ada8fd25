import type { Token } from "../tokens.js";
import { type GrammarName, type Node, parserFor, present, readTree } from "./parse.js";

// The names of nodes, in all four grammars.
const COMMENT = /comment$/;
const STRING = /^string$|(?:string|rune|char|character)_literal$/;
/** Met outside a string's node, one of these opens a string that is never closed. */
const QUOTE = /^(?:string_start|"|"""|`)$/;

export async function tokenizerFor(name: GrammarName): Promise<(text: string) => Token[]> {
  const parser = await parserFor(name);
  return (text) => readTree(parser, text, (root) => tokensIn(root, text)) ?? [];
}

/** It does not recurse, since a long `a + b + ...` is a very deep tree. */
function tokensIn(root: Node, text: string): Token[] {
  const tokens: Token[] = [];
  const pending: (Node | Token)[] = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if ("kind" in next) tokens.push(next);
    else for (const part of partsOf(next, text).reverse()) pending.push(part);
  }
  return tokens;
}

function partsOf(node: Node, text: string): (Node | Token)[] {
  const { type, startIndex: start, endIndex: end } = node;
  if (COMMENT.test(type)) return [{ kind: "comment", start, end: start + node.text.trimEnd().length }];
  if (STRING.test(type)) return stringParts(node);
  if (QUOTE.test(type) && end > start) {
    const lineEnd = /(?:"""|'''|`)$/.test(node.text) ? -1 : text.indexOf("\n", start);
    return [{ kind: "string", start, end: lineEnd < 0 ? text.length : lineEnd }];
  }
  return node.childCount > 0 ? present(node.children) : [{ kind: "code", start, end }];
}

function stringParts(node: Node): (Node | Token)[] {
  const parts: (Node | Token)[] = [];
  let start = node.startIndex;
  for (const child of present(node.namedChildren)) {
    const expression = child.type === "interpolation" && child.childForFieldName("expression");
    if (!expression) continue;
    parts.push({ kind: "string", start, end: expression.startIndex }, expression);
    start = expression.endIndex;
  }
  return [...parts, { kind: "string", start, end: node.endIndex }];
}
