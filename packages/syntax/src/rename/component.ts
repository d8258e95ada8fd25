// A component is scripts among markup. The compiler is given the scripts, in their places, and never sees the markup.
import type { Span } from "../source.js";

export const isComponent = (path: string): boolean => /\.(?:vue|svelte|astro|mdx|html?)$/i.test(path);

/** An occurrence of a name in the code of some markup. */
export interface MarkupUse extends Span {
  /** `plain` is a call, an object or a whole interpolation. `other` may as well declare the name, or be a tag or a prop. */
  as: "plain" | "member" | "other";
}

const BLOCK = /<(script|style)\b(?:"[^"]{0,500}"|[^">]){0,500}>(.*?)(?:<\/\1\s*>|$)|<!--.*?(?:-->|$)/gis;
const FRONT_MATTER = /^\s*---\n.*?\n---/s;
const MDX_STATEMENTS = /^(?:import|export) .*(?:\n.+)*/gm;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** The text twice, at its own length: with only its scripts, and with only its markup. */
export function partsOf(path: string, text: string): { script: string; markup: string } {
  const isMdx = /\.mdx$/i.test(path);
  const pattern = isMdx ? MDX_STATEMENTS : /\.astro$/i.test(path) ? either(FRONT_MATTER, BLOCK) : BLOCK;
  let [script, markup, from] = ["", "", 0];
  for (const { 0: block, 1: tag, 2: body = "", index } of text.matchAll(pattern)) {
    const between = text.slice(from, index);
    const at = block.lastIndexOf(body);
    const code = block.startsWith("<")
      ? blank(block.slice(0, at)) + (tag?.toLowerCase() === "script" ? body : "")
      : block.replace(/^---/gm, "   ");
    script += blank(between) + code + blank(block.slice(code.length));
    markup += between + blank(block);
    from = index + block.length;
  }
  // The export makes it a module, whose names no other file sees.
  return { script: `${script}${blank(text.slice(from))}\nexport {};`, markup: markup + text.slice(from) };
}

const either = (a: RegExp, b: RegExp): RegExp => new RegExp(`${a.source}|${b.source}`, b.flags);

/** An attribute with a value that is only text, the name of a tag, or a character that opens or closes code. */
const MARKUP_TOKEN = /(?<=\s)(?!v-|on)[a-z][\w-]*="[^"{]*"|<\/?(?=[A-Za-z])|[{}">]/g;

/** The markup with only what may be code left in it: its tags, and all that is in braces. */
function codeOf(markup: string): string {
  let [code, from, depth, inTag, inValue] = ["", 0, 0, false, false];
  for (const { 0: token, index } of markup.matchAll(MARKUP_TOKEN)) {
    const between = markup.slice(from, index);
    const isText = token.length > 2 && depth === 0 && !inValue;
    code += (inTag || depth > 0 ? between : blank(between)) + (isText ? blank(token) : token);
    from = index + token.length;
    if (token === "{") depth++;
    else if (token === "}") depth = Math.max(0, depth - 1);
    else if (depth > 0) continue;
    else if (token === '"') inValue = inTag && !inValue;
    else if (!inValue && !isText) inTag = token !== ">";
  }
  return code;
}

/** Where markup has a name: as it is, as Svelte's `$store`, or as Vue spells a component or a directive. */
export function usesInMarkup(markup: string, name: string): MarkupUse[] {
  const code = codeOf(markup);
  const kebab = name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
  const spellings = [name, `$${name}`, ...(kebab.includes("-") ? [kebab] : [])].join("|").replaceAll("$", "\\$");
  return [...code.matchAll(new RegExp(`(?<![\\w$])(?:${spellings})(?![\\w$])`, "g"))].map(({ 0: word, index }) => {
    const end = index + word.length;
    const [lead, tail] = [code.slice(Math.max(0, index - 200), index), code.slice(end, end + 200)];
    const isQuoted = (lead.slice(lead.search(/[{"\n][^{"\n]*$/)).match(/['`]/g)?.length ?? 0) % 2 === 1;
    const isWhole = /(?:\{\{|[=>]\{|=")\s*$/.test(lead) && /^\s*[}"]/.test(tail) && !/(?:slot|#)\S*="$/.test(lead);
    const isValue = /^(?:\(|\??\.\w)/.test(tail) && !/(?:[<:@#/-]|snippet )$/.test(lead);
    const isPlain = word === name && !isQuoted && (isWhole || isValue);
    return { start: index, end, as: /(?<!\.)\.$/.test(lead) ? "member" : isPlain ? "plain" : "other" };
  });
}
