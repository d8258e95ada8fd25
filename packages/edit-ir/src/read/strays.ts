// What is left when the readers have taken their parts is prose only if it does not look like a part of an edit.
import { withoutColour } from "./colour.js";
import type { Source } from "./source.js";

const MARKER_WORD = "SEARCH|REPLACE|ORIGINAL|UPDATED|FIND";
const BLOCK = '"<<<<<<< SEARCH", "=======" and ">>>>>>> REPLACE", each alone on its line';

/** The marks of each format, however they are dressed or damaged, and how that format is written. */
const MARKS: [mark: RegExp, advice: string][] = [
  [new RegExp(`(?:[<>+=-]{3}|[<>]{2}|&[lg]t;) ?(?:${MARKER_WORD})\\b(?!/)`), `Write a block with ${BLOCK}.`],
  [new RegExp(`^[\\W\\d]{0,12}(?:${MARKER_WORD})\\W{0,12}$`), `Write a block with ${BLOCK}.`],
  [/^[\W\d]{0,8}(?:<{4}|>{5})|^[<>+-]{3,12} ?(?:search|replace)$/i, `Write a block with ${BLOCK}.`],
  [
    /\*\* ?(?:(?:Begin|End) Patch|(?:Add|Update|Delete) File:|Move to:)(?!\*\*)|^\*\*\* (?:(?:Begin|End) Patch|\w+ File:)/i,
    'Put the whole patch between a "*** Begin Patch" and an "*** End Patch" line.',
  ],
  [
    /^[\W\d]{0,8}(?:@@(?: |$)|diff --git |(?:--- a|\+\+\+ b)\/)|^(?:---|\+\+\+) (?:\/dev\/null|\S+\.\w+$)|^(?:rename|copy) (?:from|to) \S+$/,
    'Start each file of a diff with "--- a/path" and "+++ b/path", with its hunks straight below.',
  ],
  [
    /<(?:function|parameter|invoke)[= ]|<\/(?:function|parameter|invoke)>|^<(?:write_to_file|content|search|replace|(?:old|new)_?(?:str|string|text|code)?|arg_key)>/,
    "Write a call as <function=edit>, a <parameter=name> for each field, and </function>.",
  ],
  [
    /(?:^|[({,] ?)["']?(?:old|new)_?(?:str|string|text)["']? ?[:=] ?["'`|]|^"(?:ops?|file_text)" ?:/i,
    "Send each call as one whole JSON object.",
  ],
  [/^\W{0,4}(?:search|search for|find):\W{0,4}$|^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$/i, `Write a block with ${BLOCK}.`],
  [/^(?:\$ )?(?:sed -i|cat >>? ?(?!\S+\.(?:diff|patch)\b)\S)/, "No command is run. Send the change as an edit."],
];

// Enough for any marker and what dresses it.
const LOOKED_AT = 300;

/** How to write the format whose mark a line has. A mark in backticks inside a sentence is only talked about. */
export function adviceOnMark(line: string): string | undefined {
  const text = withoutColour(line.trim().slice(0, LOOKED_AT));
  const spoken = text.replace(/`[^`]+`/g, "");
  const looked = /\p{L}/u.test(spoken) ? spoken : text;
  return MARKS.find(([mark]) => mark.test(looked))?.[1];
}

/**
 * How to write `prose`, the next line or the start of it, if it is a part of an edit that no reader took. `follows` is
 * the format of the edit before.
 */
export function adviceOnStray(source: Source, prose: string, follows: string | undefined): string | undefined {
  if (isDivider(source, prose)) return `Write a block with ${BLOCK}.`;
  const inHunk = "Put each changed line in a hunk, under its file and an @@ line.";
  return adviceOnMark(prose) ?? (isSigned(source, prose, follows) ? inHunk : undefined);
}

const STATEMENT = /^(?:import|from|def|class|return|raise|const|let|export) |^[\w.[\]]+(?: [-+]?= |\(.*\)$)|^[)\]}]/;

/** Whether a line is plainly code. A comment is not, since models put their remarks in one. */
export function looksLikeCode(line: string): boolean {
  const text = line.trim();
  return /[;{}]$/.test(text) || STATEMENT.test(text.slice(0, LOOKED_AT));
}

/** A heading's underline is outside any fence, and is as wide as the heading or has a blank line below it. */
function isDivider(source: Source, prose: string): boolean {
  const text = prose.trim();
  if (!/^={5,9}$/.test(text)) return false;
  return source.fenced || (source.peek(-1)?.trim().length !== text.length && Boolean(source.peek(1)?.trim()));
}

function isSigned(source: Source, prose: string, follows: string | undefined): boolean {
  if (!/^[+-]/.test(prose) || /^(?:-{2,}|[+-][+=-]+\+)\s*$/.test(prose)) return false;
  const language = source.fence?.language;
  if (language === "diff" || language === "patch") return true;
  const afterHunks = follows === "diff" || follows === "apply-patch";
  if (prose.startsWith("-")) return afterHunks && !language && !/^- \S|^--?>|^--[a-z]|^--- /.test(prose);
  // A reply often starts by quoting a failed test, whose expected and actual values have signs too.
  const isQuoted = source.fenced && follows === undefined;
  return afterHunks || (!isQuoted && /^-(?!--)/.test(source.peek(-1) ?? ""));
}
