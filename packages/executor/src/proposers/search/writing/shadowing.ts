import { languageOf } from "@cape-r/syntax";
import { type Dialect, masked } from "../../../source/code.js";

/** A variable that is given the result of calling its own name. */
const SHADOW = {
  python: /^[ \t]+(\w+) = (?!lambda\b).*(?<![\w.])\1\(/m,
  script: /\b(?:const|let) (\w+) = (?!.*(?:=>|\bfunction\b)).*(?<![\w$.])\1\(/,
};

/**
 * A declaration, with another name for a variable that hides the function it comes from, as in `const total = total(cart)`.
 * That can only throw, and a small model writes it again however often it is shown the error.
 */
export function withoutShadowing(file: Dialect, code: string): string {
  const language = languageOf(file.path) ?? "";
  const isPython = language === "python";
  if (!isPython && !/script/.test(language)) return code;
  const plain = masked(file, code);
  const { 1: name, index: from = 0 } = SHADOW[isPython ? "python" : "script"].exec(plain) ?? { 1: undefined };
  // In Python an earlier name, such as a parameter, may well be called and then replaced.
  if (!name || (isPython && plain.slice(0, from).split(/\W+/).includes(name))) return code;

  const other = name + (isPython ? "_value" : "Value");
  const open: string[] = [];
  return code.replace(/[()[\]{}]|[\w$]+/g, (word, at: number) => {
    if (!plain.startsWith(word, at)) return word;
    if ("([{".includes(word)) open.push(word);
    if (")]}".includes(word)) open.pop();
    if (word !== name || at < from) return word;
    const [before, after] = [plain.slice(0, at), plain.slice(at + name.length)];
    const startsItem = (bracket: string): boolean => open.at(-1) === bracket && /[({,]$/.test(before.trimEnd());
    const isKey = isPython ? startsItem("(") && /^\s*=(?!=)/.test(after) : startsItem("{") && /^\s*:/.test(after);
    if (isKey || after.startsWith("(") || (before.endsWith(".") && !before.endsWith("..."))) return word;
    return !isPython && startsItem("{") && /^\s*[,}]/.test(after) ? `${name}: ${other}` : other;
  });
}
