// Which file the prose above an edit names. A label is a line that is there to give a name; any other line is a
// sentence, which may mention any file in passing.
import { isKnownKind, isSource } from "../file-kinds.js";

export interface Label {
  path: string;
  /** Whether it can be nothing but a path. Only such a name may make a new file. */
  sure: boolean;
}

const LINKING = "now|next|then|and|also|finally|lastly|first|second|similarly|likewise|or|so";
const CHANGING = "update|edit|change|modify|fix|patch|create|add|write|append|put|insert|replace|remove|delete";
const OPENS_SENTENCE = new RegExp(
  `^(?:${LINKING}|${CHANGING}|in|to|for|the|an?|here|this|new|file|changes|updated|see|i|we|let)\\b[ ,']`,
  "i",
);
const ONLY_LINKS = new RegExp(`^(?:${LINKING}|${CHANGING})$`, "i");
/** "Next, in jobs.py", "Create a new file called b.py": the sentence is about the file that comes straight after. */
const ABOUT = new RegExp(
  `^(?:(?:${LINKING}|let's|i'll|i will|we|please),? )*(?:in|inside|for|${CHANGING}|(?:(?:here is the |here's the )?(?:changes?|fix|edit)|(?:add|append) this|the same(?: \\w+)?) (?:to|in|for))(?: the end of)?(?: the| an?)?(?: new)?(?: file)?(?: called| named)? $`,
  "i",
);
const ORDERS_CHANGE = new RegExp(`(?:^|, |\\b(?:${LINKING}|please|to|should|must|'ll|will) )(?:${CHANGING})\\b`, "i");
const GIVES_FILE =
  /^(?:here(?: is|'s) )?(?:the )?(?:(?:new|updated|fixed|corrected|full|complete|whole|entire),? )+(?:(?:file|version|contents?)(?: of| for)?,? )?$/i;
const IN_TAG = /^\s*(?:<\w+>)?<(?:file_?)?path>(.+)<\/\w*path>\s*(?:<diff>\s*)?$/;
const ON_FENCE = /^\s*(?:`{3,}|~{3,})(?:[\w+#-]+[ :])?(?:(?:title|file|filename|path)=)?(.*)/;
const SAYS_FILE = /^\**(?:(?:new )?file(?: ?name| ?path)?|path|文件)\**[:：]\** ?/i;
/** "a.py:12", "a.py (the worker)", "a.py - new", "a.py: add a test". */
const BEFORE_REMARK = /^(\S+?)(?::\d+(?:-\d+)?[*`:]*$|[*`]* (?:\(.*\)[*:]*$|[-–—] |#)|:[*`]* )/;
const NEVER_IN_NAME = /[<>`*|"：]|[.!?,;/]$|:\/\/|^\/\W/;
const ALTERNATIVES = /^(?:and\/or|[A-Z][a-z]*\/[A-Z][a-z]*|SEARCH\/REPLACE|CI\/CD)$/;
const PRODUCT = /^(?:Node|Next|Nuxt|Vue|React|Express|Three|Chart|D3)\.js$/;
// No name is longer, with all that dresses it.
const LONGEST = 400;

const undressed = (name: string): string => name.replace(/^[*`"' ]+|[*`"':： ]+$/g, "");
const withoutBullet = (line: string): string => line.trim().replace(/^(?:#+ ?|\/\/ |[-*] |> )?(?:\**\d+[.)] )?/, "");

/** The name that a line gives, alone or with a remark after it. A fence may have one after its language. */
export function labelOn(line: string): Label | undefined {
  if (line.length > LONGEST) return undefined;
  const tagged = IN_TAG.exec(line)?.[1]?.trim();
  if (tagged) return { path: tagged, sure: true };
  const onFence = ON_FENCE.exec(line)?.[1];
  const bare = withoutBullet(onFence ?? line);
  const text = bare.replace(SAYS_FILE, "");
  const remarked = undressed(BEFORE_REMARK.exec(text)?.[1] ?? "");
  const path = isFileName(remarked) ? remarked : undressed(text);
  if (!/[\p{L}\d]/u.test(path) || NEVER_IN_NAME.test(path) || PRODUCT.test(path)) return undefined;

  const isCalledFile = text !== bare;
  const isQuoted = isCalledFile || /^\**[`"](?!")/.test(text);
  if (/\s/.test(path)) return labelOfWords(path, isQuoted);
  // These scripts have no spaces, so a sentence is one word too.
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}][A-Za-z]/u.test(path)) return { path, sure: isQuoted };
  const hasFolder = path.includes("/") && !ALTERNATIVES.test(path);
  if (isKnownKind(path) || hasFolder || /^\.\w/.test(path)) return { path, sure: !/[(=]\w*\)?$/.test(path) };
  // In backticks, `cart.total` is more likely code.
  if (/^[\w.-]+\.[A-Za-z][\w-]*$/.test(path)) return { path, sure: text === path || isCalledFile };
  return onFence !== undefined || ONLY_LINKS.test(path) ? undefined : { path, sure: isCalledFile };
}

/** Several words are a name only if they cannot be a sentence that ends with one. */
function labelOfWords(path: string, isQuoted: boolean): Label | undefined {
  const words = path.split(/\s/);
  const isSentence = OPENS_SENTENCE.test(path) || path.includes(",") || words.slice(0, -1).some(isFileName);
  if (isSentence || !/\.[\w-]+$/.test(path)) return undefined;
  const sure = isQuoted || words[0]?.includes("/") === true;
  // Source files seldom have spaces in their own names.
  return isSource(path) && !sure && !/^\S+ \S+\//.test(path) ? undefined : { path, sure };
}

const isFileName = (word: string): boolean =>
  (isKnownKind(word) || /\w\/.*\.[a-z]\w*$/.test(word)) &&
  !/^\.\w{1,4}$(?<!\.env)|:\/\//.test(word) &&
  !PRODUCT.test(word);

/** The files that a sentence mentions, each once. */
export function mentionsIn(line: string): string[] {
  const words = line.split(/[\s`*"',;<>]+|：|，|。/).filter((word) => word.length < LONGEST);
  return [...new Set(words.map((word) => word.replace(/^[([]|(?::\d+)?[)\].:!?]*$/g, "")).filter(isFileName))];
}

/** The last sentence of a line, if it mentions one file: that file, and the words before it. */
function lastSentence(line: string): { path: string; lead: string; text: string } | undefined {
  const text =
    withoutBullet(line.slice(-LONGEST))
      .replace(/[`*"]/g, "")
      .split(/[.!?] +(?=\S)/)
      .at(-1) ?? "";
  const [path, other] = mentionsIn(text);
  return path && !other ? { path, lead: text.slice(0, text.indexOf(path)), text } : undefined;
}

/** The file that a line's last sentence is plainly about. */
function subjectOf(line: string): string | undefined {
  const sentence = lastSentence(line);
  return sentence && ABOUT.test(sentence.lead) ? sentence.path : undefined;
}

/** What a sentence says of the code below it: that it is a whole file, or is some other change to one. */
export function introducedBy(line: string): { path: string; as: "new-file" | "file" | "change" } | undefined {
  const { path, lead = "", text = "" } = lastSentence(line) ?? {};
  if (!path) return undefined;
  if (ABOUT.test(lead) && /\bcreate\b|\bnew file\b/i.test(lead)) return { path, as: "new-file" };
  if (GIVES_FILE.test(lead)) return { path, as: "file" };
  return ORDERS_CHANGE.test(text) ? { path, as: "change" } : undefined;
}

/**
 * The file of a block, from the prose since the block before, whose file is `previous`. It gives several if the prose
 * leaves a doubt, and none if it names none. `creates` says that a wrong name would make a file, and not just be missed.
 */
export function filesNamed(prose: readonly string[], previous: string | undefined, creates: boolean): string[] {
  const [nearest = "", ...others] = prose.filter((line) => /[\p{L}\d]/u.test(line) && !ONLY_WRAPS.test(line)).reverse();
  const near = labelOn(nearest);
  if (near?.sure) return [near.path];

  const { label, below } = labelAmong(others);
  const subject = subjectOf(nearest);
  if (subject) return [[previous, label].find((known) => isShortFor(subject, known)) ?? subject];
  if (near && isKnownKind(near.path)) return creates ? [] : [near.path];

  // Under a label, a file that is only the source of something, as in "import it from b.py", is no rival.
  const spoken = [nearest, ...below].map((line) => (label ? line.replace(AS_SOURCE, "") : line));
  const standing = label ?? previous;
  const rivals = [...new Set(spoken.flatMap(mentionsIn))].filter((path) => !isShortFor(path, standing));
  if (standing === undefined) return creates ? [] : likeliest(nearest, rivals);
  // A bare word may be a file without an extension. If it is not, the block is refused as missing its file.
  const isBareName = near && label === undefined && /^\w[\w.-]*$/.test(nearest.trim());
  if (isBareName) return creates ? [standing, near.path] : [near.path];
  return [standing, ...rivals];
}

const ONLY_WRAPS = /^\s*(?:(?:`{3,}|~{3,})[\w+#-]*|<\/?\w+>)\s*$/;
const AS_SOURCE = /\b(?:from|by|like|as in|with) \S+/g;

const isShortFor = (path: string, known: string | undefined): boolean => `/${known}`.endsWith(`/${path}`);

/** The first sure label among lines that run upward, and the lines between it and the block. */
function labelAmong(lines: string[]): { label?: string; below: string[] } {
  const at = lines.findIndex((line) => labelOn(line)?.sure);
  // A list of files is not a label of what comes after it.
  const isListed = /^\s*(?:[-*]|\d+\.) /.test(lines[at] ?? "") && labelOn(lines[at + 1] ?? "")?.sure;
  return at === -1 || isListed
    ? { below: lines }
    : { label: labelOn(lines[at] as string)?.path, below: lines.slice(0, at) };
}

/** With no label and no block before, the closest mention decides. The block's old text must still be found there. */
function likeliest(nearest: string, mentioned: string[]): string[] {
  const choices = [lastSentence(nearest)?.path, mentionsIn(nearest), mentioned, labelOn(nearest)?.path];
  return choices.map((paths) => [paths ?? []].flat()).find((paths) => paths.length > 0) ?? [];
}
