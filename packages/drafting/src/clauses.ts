import { FINITE, fold, LEAD, ORDER, oneOf, PRESCRIBES, RESTRICTS, TOUCH, VERB } from "./language.js";

/** One thing that a request says. */
export interface Clause {
  words: string;
  /** It goes on from a negative one, as in "don't touch a or *rename b*". */
  negated?: boolean;
  /** It follows a prohibition in a list, and may be one of its items although it has a verb. */
  trails?: boolean;
  /** It is in a code block, and so is not addressed to the reader. */
  quoted?: boolean;
}

interface Piece {
  start: number;
  end: number;
  /** What stands between it and the piece before. */
  joint: string;
  /** A noun phrase, which can only be an item of some list. */
  bare: boolean;
}

const BULLET = /^(?:[-*•+]|\d+[.)])\s+(?:\[[ x]\] )?/;
const REASON = "because|since|as (?=it|they|we)|so that|parce qu(?:e|(?='))|puisque|car(?= (?:il|elle|c'|on|l[ea']))";
const JOINT = new RegExp(
  oneOf(
    `(?:,| [-–—]+|[–—]|(?= ))(?: (?:and|or|nor|(?<!thing |files? )but|then|while|et|ou|ni|mais|puis|${REASON}))+[ ']`,
    ", | [-–—]+ |[–—]| \\(|(?<= \\([^()]{0,200})\\)",
    ` (?=(?:without|w/o|sans) (?:\\w+ )?(?:${ORDER}|new|nouvel\\w+|changes|modifications?)\\b|en (?:laiss|gard|conserv|evit|preserv|ne \\w+)ant\\b)`,
    `(?<=^${ORDER} .{1,200}) (?=(?:do not|don'?t|ne) ${TOUCH}\\b)`,
  ),
  "g",
);
const STARTS_CLAUSE = new RegExp(`^(?:${LEAD})*(?:${ORDER}|without|w/o|sans)(?: |$)`);
const ENDS_IN_VERB = new RegExp(`\\b${VERB}(?: pas| jamais)?$`);
const STARTS_WITH_VERB = new RegExp(`^${VERB}\\b`);
const NEGATIVE = /\b(?:not|don'?t|never|without|avoid|sans|ne|pas|evite[rz]?|interdi\w+)\b/;
const SUBJECT_FIRST = /^(?!it |you |il |tu ).+ (?:must|should|may|are|remain|stay|can|cannot|ne|doivent|sont|restent)/;
const BOLD = /(?<![\w/*])\*\*(\w[^*]*)\*\*(?![\w/])/g;
const SENTENCE_END = /(?<!\be\.g|\bi\.e|\betc|[ ./])[.!?;]+(?: |$)|(?<=[ /])[!?;]+(?: |$)|(?<=\w\/)\.(?: |$)/;
/** The start of a prohibition that each item under it finishes: "Do not touch:". */
const HEADING = new RegExp(
  `(?:\\b${VERB}(?: pas)?(?: a)?(?: (?:any|of|the|these|those|following|ces|les|aux|files?|folders?|fichiers|dossiers|suivants))*|\\bnot|n't|\\bnever|\\bpas|\\bjamais|limits|scope|forbidden|interdit|avoid) ?:$`,
);
const TRAILER = /^(?:please|pls|thanks|merci|stp|svp|except|sauf|unless)\b/;

/** Cuts a request into clauses, keeping each list whole and with the verb that governs it. */
export function clausesOf(request: string): Clause[] {
  return request
    .normalize("NFC")
    .replace(/\r\n?/g, "\n")
    .split(/^[ \t]*```.*$/m)
    .flatMap((part, index): Clause[] => {
      const sentences = sentencesOf(part);
      if (index % 2 === 0) return sentences.flatMap(clausesIn);
      return sentences
        .filter((words) => PRESCRIBES.test(fold(words).replace(/^\W+/, "")))
        .map((words) => ({ words, quoted: true }));
    });
}

function sentencesOf(text: string): string[] {
  const lines: { text: string; isItem: boolean }[] = [];
  let previous = "";
  for (const raw of text.split("\n")) {
    const line = raw
      .replace(/[\s\ufeff]+/g, " ")
      .replace(BOLD, "$1")
      .trim();
    const item = line.replace(BULLET, "");
    const last = lines.at(-1);
    const isWrapped = previous.length > 60 && /[\p{L},]$/u.test(previous) && /^[\p{Ll}`]/u.test(line);
    if (last && isWrapped) last.text += ` ${line}`;
    // Under a heading, a line that is only a name needs no bullet.
    else if (line) lines.push({ text: item, isItem: item !== line || !line.includes(" ") });
    previous = line;
  }
  let heading: string | undefined;
  return lines.flatMap(({ text, isItem }, index) => {
    const sentences = text
      .split(SENTENCE_END)
      .map((each) => each.trim())
      .filter(Boolean);
    const [first = "", ...others] = sentences;
    if (isItem && heading) return PRESCRIBES.test(fold(first)) ? sentences : [`${heading} ${first}`, ...others];
    const last = fold(sentences.at(-1) ?? "");
    const opensList = lines[index + 1]?.isItem && RESTRICTS.test(last) && HEADING.test(last);
    heading = opensList ? sentences.pop()?.replace(/(?<=\b(?:not|n't|never|pas|jamais)) ?:$/i, "") : undefined;
    return sentences;
  });
}

function isBare(text: string): boolean {
  return (
    !STARTS_CLAUSE.test(text) &&
    !FINITE.test(text.replace(/(?<!\S)\S*[/.]\S+|\bas (?:it is|they are|is)$/g, "")) &&
    !/\bapi (?:stable|intacte?|compatible)$/.test(text)
  );
}

function clausesIn(sentence: string): Clause[] {
  const text = fold(sentence);
  const pieces = piecesOf(text);
  const clauses: (Piece & { negated: boolean; trails: boolean })[] = [];
  for (const [index, piece] of pieces.entries()) {
    const last = clauses.at(-1);
    const before = last ? text.slice(last.start, last.end) : "";
    const own = text.slice(piece.start, piece.end);
    const isListed = /^(?:,|,? (?:and|or|nor|et|ou|ni)) $/.test(piece.joint);
    const next = pieces[index + 1];
    const opensSubject =
      piece.bare && piece.joint.startsWith(",") && next !== undefined && leadsToSubject(text, pieces, index);
    const joins = last?.bare
      ? isListed && (piece.bare || SUBJECT_FIRST.test(own))
      : (isListed && piece.bare && !opensSubject) ||
        (isListed && ENDS_IN_VERB.test(before.slice(-40)) && STARTS_WITH_VERB.test(own)) ||
        (piece.bare && TRAILER.test(own));
    if (last && joins) {
      Object.assign(last, { end: piece.end, bare: last.bare && piece.bare });
      continue;
    }
    const carries =
      /\b(?:n?or|ni|ou)\b/.test(piece.joint) || (isListed && /^\w+ing\b/.test(own)) || orFollows(text, pieces, index);
    const negated = carries && STARTS_CLAUSE.test(own) && (last?.negated === true || NEGATIVE.test(before));
    const trails = isListed && piece.joint !== ", " && !STARTS_CLAUSE.test(own) && PRESCRIBES.test(before);
    clauses.push({ ...piece, negated, trails });
  }
  return clauses.map(({ start, end, negated, trails }) => ({ words: sentence.slice(start, end), negated, trails }));
}

/** In "fix it, a and b must not change", `a` belongs with what follows. */
function leadsToSubject(text: string, pieces: Piece[], index: number): boolean {
  const head = pieces.slice(index, index + 20).find(({ bare }) => !bare);
  return (
    head !== undefined && /^ (?:and|et|ni) $/.test(head.joint) && SUBJECT_FIRST.test(text.slice(head.start, head.end))
  );
}

/** In "don't edit a, rename b or delete c", the middle one is negative too. */
function orFollows(text: string, pieces: Piece[], index: number): boolean {
  const last = pieces.slice(index, index + 20).find(({ joint }) => joint !== ", ");
  if (!last || last === pieces[index]) return false;
  return /\b(?:n?or|ni)\b/.test(last.joint) && STARTS_CLAUSE.test(text.slice(last.start, last.end));
}

function piecesOf(text: string): Piece[] {
  // A joint inside backticks or braces is part of a name or of code.
  const masked = text.replace(/`[^`]*`|\{[^{}]*\}|(?<=\w)\([^()]*\)/g, (span) => "_".repeat(span.length));
  const pieces: Piece[] = [];
  let [start, joint] = [0, ""];
  for (const match of [...masked.matchAll(JOINT), { index: text.length, 0: "" }]) {
    const own = text.slice(start, match.index);
    if (own.trim()) pieces.push({ start: start + own.search(/\S/), end: match.index, joint, bare: isBare(own.trim()) });
    [start, joint] = [match.index + match[0].length, match[0]];
  }
  return pieces;
}
