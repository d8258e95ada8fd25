import { posix } from "node:path";
import { languageOf } from "@cape-r/syntax";
import { masked } from "../../source/code.js";
import type { SourceFile } from "../../source/files.js";
import { importStatements } from "./import-statements.js";

const EXTENSION = /\.([cm]?)([jt])sx?$/;
/** Stylesheets and data are imported with their extension, whatever the habit for code. */
const ASSET = /\.(?:json|s?css|less|svg|png|vue|svelte|wasm|node)$|\?/;

interface Example {
  specifier: string;
  quote: string;
  semicolon: boolean;
}

/** A script's import of a name from the file `home`, spelt as that script spells its own, or else as its neighbours do. */
export function importStatement(name: string, home: string, user: SourceFile, others: readonly SourceFile[]): string {
  const kin = others.filter(({ path }) => languageOf(path) === languageOf(user.path));
  const examples = [user, ...kin].flatMap(examplesIn);
  const { quote, semicolon } = examples[0] ?? styleOfCode(user);
  const relative = examples.find(({ specifier }) => /^\.\.?\//.test(specifier) && !ASSET.test(specifier));
  const path = spelt(posix.relative(posix.dirname(user.path), home), relative?.specifier);
  const specifier = JSON.stringify(/^\.\.\//.test(path) ? path : `./${path}`).slice(1, -1);
  return `import { ${name} } from ${quote}${specifier.replaceAll("'", "\\'")}${quote}${semicolon ? ";" : ""}`;
}

/** With no example it takes the compiled extension, which every way of resolving modules accepts. */
function spelt(path: string, example = ".js"): string {
  const [, , letter] = EXTENSION.exec(example) ?? [];
  if (letter === "t") return path;
  // No resolver guesses `.mjs` or `.cjs`.
  if (!letter && /\.[jt]sx?$/.test(path)) return path.replace(EXTENSION, "").replace(/(?<=[^.])\/index$/, "");
  return path.replace(/\.([cm]?)tsx?$/, ".$1js");
}

function examplesIn(file: SourceFile): Example[] {
  return importStatements(file).flatMap((tokens) => {
    const source = tokens.find(({ kind }) => kind === "string");
    if (!source) return [];
    const literal = file.text.slice(source.start, source.end);
    const semicolon = file.text[tokens.at(-1)?.start ?? 0] === ";";
    return { specifier: literal.slice(1, -1), quote: literal.slice(0, 1), semicolon };
  });
}

function styleOfCode(file: SourceFile): Pick<Example, "quote" | "semicolon"> {
  const quotes = file.lex?.(file.text).flatMap(({ kind, start }) => (kind === "string" && file.text[start]) || []);
  return {
    quote: quotes?.find((quote) => `"'`.includes(quote)) ?? '"',
    semicolon: /; *$/m.test(masked(file, file.text)),
  };
}
