import { languageOf } from "@cape-r/syntax";

/** A variable that is given the result of calling its own name. */
const SHADOWS = {
  python: /^[ \t]+(\w+) = (?!lambda\b).*(?<![\w.])\1\(/gm,
  script: /\b(?:const|let) (\w+) = (?!.*(?:=>|\bfunction\b)).*(?<![\w$.])\1\(/g,
};
const STRING = /"[^"\n]*"|'[^'\n]*'/.source;

/**
 * The code, with another name for each variable that hides the function it comes from, as in `const total = total(cart)`.
 * That can only throw, and a small model writes it again however often it is shown the error.
 */
export function withoutShadowing(path: string, code: string): string {
  const language = languageOf(path) ?? "";
  const isPython = language === "python";
  if (!isPython && !/script/.test(language)) return code;
  let renamed = code;
  for (const [, name = ""] of code.matchAll(isPython ? SHADOWS.python : SHADOWS.script)) {
    // In Python the name may be a parameter's, which can well be called and then replaced.
    if (isPython && new RegExp(`^\\s*(?:async )?def .*\\(.*\\b${name}\\b`, "m").test(code)) continue;
    const uses = new RegExp(`(?<!\\bf)(${STRING})|(?<![\\w$.])${name}(?![\\w$(])`, "g");
    renamed = renamed.replace(uses, (_, text?: string) => text ?? name + (isPython ? "_value" : "Value"));
  }
  return renamed;
}
