import { lexerFor, symbolsOf } from "@cape-r/syntax";
import { quote, Refusal } from "../reason.js";
import type { Located } from "./symbol.js";

/** Python's and TypeScript's decorators, Java's annotations and Rust's attributes. */
const DECORATOR = /@(?!interface\b)|#(?=\[)/y;
/** As in `export @sealed class` and `public @Nullable String`, where it cannot be put back without guessing. */
const AMONG_MODIFIERS = /^(?:[a-z]+\s+){1,5}(@(?!interface\b)[\w.]+)/;

/**
 * The new declaration of a symbol, with the decorators that the old one had if it has none of its own. A model often
 * takes a declaration to start at its keyword. One that lists any decorators has said which it wants.
 */
export async function withDecorators(path: string, symbol: Located, code: string): Promise<string> {
  const { text, start, end, name } = symbol;
  if (code === "") return code;
  if (!isDecorated(text, start)) {
    const among = AMONG_MODIFIERS.exec(text.slice(start, end))?.[1];
    if (among && !code.includes("@")) throw dropped(name, among, "and the new code has none");
    return code;
  }
  const fresh = text.slice(0, start) + code + text.slice(end);
  const declared = (await symbolsOf(path, fresh)).filter(
    (one) => one.start >= start && one.start < start + code.length,
  );
  const same = declared.find((one) => one.name === name);
  if (same ? isDecorated(fresh, same.start) : /^\s*(?:@|#\[)/m.test(code)) return code;

  const decorators = await decoratorsOf(path, text.slice(start, end));
  if (same) return code.slice(0, same.start - start) + decorators + code.slice(same.start - start);
  throw dropped(name, decorators.trim(), `and the new code does not declare ${name}`);
}

function dropped(name: string, decorators: string, problem: string): Refusal {
  const advice = 'Write the decorators out to keep them, or remove them first with "old".';
  return new Refusal("ambiguous", `${name} has ${quote(decorators)}, ${problem}. ${advice}`);
}

function isDecorated(text: string, at: number): boolean {
  DECORATOR.lastIndex = at;
  return DECORATOR.test(text);
}

/** The start of a declaration, up to the first word that is no decorator's. */
async function decoratorsOf(path: string, declaration: string): Promise<string> {
  let [depth, end] = [0, 0];
  for (const token of (await lexerFor(path))?.(declaration) ?? []) {
    if (token.kind === "comment" || token.kind === "directive") continue;
    const isApart = token.start > end;
    if (depth === 0 && isApart && !isDecorated(declaration, token.start)) return declaration.slice(0, token.start);
    end = token.end;
    if (token.kind !== "code") continue;
    for (const bracket of declaration.slice(token.start, end).match(/[()[\]{}]/g) ?? []) {
      depth += "([{".includes(bracket) ? 1 : -1;
    }
  }
  return "";
}
