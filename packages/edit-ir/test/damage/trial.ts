import fc from "fast-check";
import { applyEdit, readEdit } from "../../src/index.js";
import { type Change, fileOf, literally, type Request, type Texts } from "./change.js";
import { DAMAGES, oneOf } from "./damages.js";
import { FORMATS, type Format } from "./formats.js";

export interface Trial {
  format: string;
  damage: string;
  /** Whether the parts have prose around them, and each a fence. */
  dressed: boolean;
  /** These choose the commit, and the place and the manner of the damage. */
  shares: [commit: number, at: number, how: number];
}

const share = fc.noBias(fc.nat(999_999)).map((count) => count / 1e6);

export const trials: fc.Arbitrary<Trial> = fc.record({
  format: fc.noBias(fc.constantFrom(...Object.keys(FORMATS))),
  damage: fc.noBias(fc.constantFrom(...Object.keys(DAMAGES))),
  dressed: fc.boolean(),
  shares: fc.tuple(share, share, share),
});

/**
 * `undetectable` is damage that leaves a flawless reply which asks for something else, and exactly that was written.
 * `wrong` is any other write that was not intended.
 */
export type Outcome = "intended" | "refused" | "undetectable" | "wrong";

export async function run(
  commits: Change[][],
  { format: name, damage, dressed, shares: [commit, at, how] }: Trial,
): Promise<{ outcome: Outcome; sound: string; reply: string; detail: string }> {
  const [changes, format] = [oneOf(commits, commit), FORMATS[name] as Format];
  const drafts = changes.map((change) => ({ ...change, after: `${change.before ?? ""}a draft\n` }));
  const draft = damage === "think" ? replyOf(format, drafts, dressed) : "";
  const sound = replyOf(format, changes, dressed);
  const reply = DAMAGES[damage]?.(sound, { at, how, draft }) ?? "";
  const before: Texts = new Map(changes.flatMap(({ path, before }) => (before === undefined ? [] : [[path, before]])));

  const read = readEdit(reply);
  const files = new Map([...before].map(([path, text]) => [path, fileOf(text)]));
  const applied = read.ok ? await applyEdit(read.edit, files) : read;
  if (!applied.ok) return { outcome: "refused", sound, reply, detail: applied.reasons[0]?.message ?? "" };

  const written = new Map(before);
  for (const { path, after } of applied.changes) written.set(path, Buffer.from(after?.bytes ?? []).toString());
  const detail = difference(written, new Map(changes.map(({ path, after }) => [path, after])));
  if (detail === "") return { outcome: "intended", sound, reply, detail };
  const asked = damage === "none" || damage === "think" ? undefined : requestsIn(reply, format);
  return {
    outcome: asked && difference(written, literally(before, asked)) === "" ? "undetectable" : "wrong",
    sound,
    reply,
    detail,
  };
}

function difference(written: Texts, wanted: Texts): string {
  const path = [...written.keys(), ...wanted.keys()].find((each) => written.get(each) !== wanted.get(each));
  if (path === undefined) return "";
  const [ours = [], theirs = []] = [written, wanted].map((texts) => texts.get(path)?.split("\n"));
  const line = [...ours, ""].findIndex((text, index) => text !== theirs[index]);
  return `${path}:${line + 1} is ${JSON.stringify(ours[line])}, and not ${JSON.stringify(theirs[line])}`;
}

const [OPENING, BETWEEN, CLOSING] = ["I found the cause.\n\n", "\nThis goes with it.\n\n", "\nThat should do it.\n"];

function replyOf(format: Format, changes: Change[], dressed: boolean): string {
  const parts = format.write(changes);
  if (!dressed) return parts.join("");
  const fenced = (part: string): string => (/^.*\n```/.test(part) ? part : `\`\`\`${format.language}\n${part}\`\`\`\n`);
  return OPENING + parts.map(fenced).join(BETWEEN) + CLOSING;
}

/** A line outside the edits that has a format's mark, is only a file's name, or ends as code does. */
const NOT_PROSE =
  /```|SEARCH|REPLACE|^={7}$|^(?:--- |\+\+\+ |@@|\*\*\* |<<)|^[-+][^-\s]|<\/?(?:function|parameter)|^\S+\.[a-z]{2,4}$|[;{}]$/;

/** What a reply asks for, if it is flawless: each line is in a part, or is prose, or is a fence. */
function requestsIn(reply: string, format: Format): Request[] | undefined {
  let rest = format.plain?.(reply) ?? reply;
  if (!rest.endsWith("\n")) rest += "\n";
  const requests: Request[] = [];
  let [fenced, isEnded] = [false, false];
  while (rest !== "") {
    format.grammar.lastIndex = 0;
    const part = format.grammar.exec(rest);
    const line = rest.slice(0, rest.indexOf("\n"));
    if (part) requests.push(...format.read(part, requests.at(-1)?.path ?? ""));
    else if ((fenced ? /^```$/ : /^```\w*$/).test(line)) fenced = !fenced;
    else if (NOT_PROSE.test(line)) return undefined;
    if (part || line.startsWith("`")) isEnded = part !== null && format.language !== "diff";
    rest = rest.slice((part?.[0] ?? `${line}\n`).length);
  }
  // A part with an end of its own is whole without its fence.
  return fenced && !isEnded ? undefined : requests;
}
