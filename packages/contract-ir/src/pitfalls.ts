import { type Document, isAlias, isMap, isNode, isPair, isScalar, type LineCounter, type Scalar, visit } from "yaml";
import { quoted } from "./errors.js";

export const MAX_ALIASES = 100;
const PROSE: unknown[] = ["goal", "constraints", "ambiguities"];
const QUOTE = "Put the value in quotes";
const SYNTAX_HINT = 'Check the indentation and brackets, and put quotes around a value that holds ": ", *, !, [ or {';

export interface Parsed {
  readonly text: string;
  readonly document: Document.Parsed;
  readonly lines: LineCounter;
  /** Where a second document starts, if one does. */
  readonly second: number | undefined;
}

interface Mistake {
  readonly offset: number;
  readonly message: string;
}

/** The first thing that is not YAML, or that YAML would read in a way that its writer cannot have meant. */
export function firstMistake({ text, document, lines, second }: Parsed): Mistake | undefined {
  const line = (offset: number): number => lines.linePos(offset).line;
  const mistakes: Mistake[] = [];
  const anchors = new Set<string>();
  let aliases = 0;
  visit(document, (_, node, [, , section]) => {
    if (!isNode(node)) return;
    const offset = node.range?.[0] ?? 0;
    if (node.anchor) anchors.add(node.anchor);
    if (node.tag && !/^tag:yaml\.org,2002:(?:str|int|float|bool|null|seq|map)$/.test(node.tag)) {
      mistakes.push({ offset, message: `YAML reads a leading ! as a tag. ${QUOTE}, as in "!src/generated".` });
    } else if (isAlias(node) && !anchors.has(node.source)) {
      const message = `YAML reads a leading * as an alias. ${QUOTE}, as in ${quoted(`*${node.source}`)}.`;
      mistakes.push({ offset, message });
    } else if (isAlias(node) && ++aliases > MAX_ALIASES) {
      mistakes.push({ offset, message: `More than ${MAX_ALIASES} aliases. Write the values out.` });
    } else if (
      isScalar(node) &&
      node.type === "PLAIN" &&
      nameOf(section) === "scope" &&
      line(node.range?.[1] ?? 0) > line(offset)
    ) {
      mistakes.push({
        offset,
        message: 'YAML joins these lines into one rule. Start each with "- ", all indented alike.',
      });
    } else if (isScalar(node) && node.type === "PLAIN" && PROSE.includes(nameOf(section)) && isCutShort(node, text)) {
      const message = `YAML reads " #" as the start of a comment, so this ends at ${quoted(node.source ?? "")}. ${QUOTE}, or if it is a comment, put a space after the #.`;
      mistakes.push({ offset: node.range?.[1] ?? offset, message });
    } else if (isMap(node)) {
      const seen = new Map<string, number>();
      for (const { key } of node.items) {
        const at = isNode(key) ? (key.range?.[0] ?? offset) : offset;
        if (!isScalar(key)) {
          mistakes.push({
            offset: at,
            message: `A key must be a plain name. If this is a value: ${QUOTE.toLowerCase()}.`,
          });
          break;
        }
        const name = String(key.value);
        const earlier = seen.get(name);
        seen.set(name, at);
        if (earlier === undefined) continue;
        const message = `The key ${quoted(name)} is already on line ${line(earlier)}. Merge the two.`;
        mistakes.push({ offset: at, message });
      }
    }
  });
  for (const { pos, code, message } of document.errors.slice(0, 1)) {
    const hint = code === "BAD_DQ_ESCAPE" ? "Separate folders with /, or use single quotes" : SYNTAX_HINT;
    mistakes.push({ offset: pos[0], message: `Not valid YAML or JSON: ${message.slice(0, 120)}. ${hint}.` });
  }
  if (second !== undefined)
    mistakes.push({ offset: second, message: "A second document starts here. Keep one a file." });
  // What follows the first mistake is often its echo. On one line, the specific ones above say more than the parser's.
  return mistakes.sort((a, b) => line(a.offset) - line(b.offset))[0];
}

function nameOf(section: unknown): unknown {
  return isPair(section) && isScalar(section.key) ? section.key.value : undefined;
}

/** People put a space after the # of a comment, and none in "bug #12" or "the #cache field". */
function isCutShort({ range, source }: Scalar, text: string): boolean {
  const after = /[ \t]+#[^\s#]/y;
  after.lastIndex = range?.[1] ?? 0;
  return Boolean(source) && after.test(text);
}
