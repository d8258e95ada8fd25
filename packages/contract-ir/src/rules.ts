import { compileGlob, type Glob } from "./glob.js";

/** A path in the two forms that rules compare. */
export interface Names {
  readonly exact: readonly string[];
  readonly folded: readonly string[];
}

/** Whether a list of rules takes rights away (`deny`, `hide`, `sensitive`) or gives them (the others). */
export type Effect = "restricts" | "grants";

export interface Rule {
  /** As the contract spells it. */
  readonly text: string;
  /** Starts with `!`. */
  readonly exception: boolean;
  matches(path: Names): boolean;
}

/** The same for all spellings that macOS or Windows takes for one name. HFS+ skips the invisible characters. */
function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const visible = text.replace(/[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g, "");
  // Lower-casing picks a sigma by its place in the word, which a wildcard hides.
  return visible.toUpperCase().toLowerCase().replaceAll("ς", "σ").normalize("NFC");
}

export function namesOf(path: string): Names {
  const exact = path
    .normalize("NFC")
    .split("/")
    .filter((name) => name !== "" && name !== ".");
  return { exact, folded: exact.map(fold) };
}

/**
 * Case is ignored wherever that refuses more. On a file system that ignores it, `SRC/Billing` would otherwise get past
 * a rule for `src/billing`; and judging alike everywhere gives a contract one meaning.
 */
function compileRule(text: string, effect: Effect): Rule {
  const exception = text.startsWith("!");
  const pattern = (exception ? text.slice(1) : text).replaceAll("\\", "/").normalize("NFC");
  const exact = compileGlob(pattern);
  if (exception === (effect === "restricts")) return { text, exception, matches: (path) => exact(path.exact) };
  const folded = compileGlob(fold(pattern));
  // Folding can lose a match, as with `[!a-z]`, or with `?` for the ß that folds to two letters.
  const alsoExact: Glob = /[?[]/.test(pattern) ? exact : () => false;
  return { text, exception, matches: (path) => folded(path.folded) || alsoExact(path.exact) };
}

const compiled = { restricts: new WeakMap<object, Rule[]>(), grants: new WeakMap<object, Rule[]>() };

export function compileRules(texts: readonly string[], effect: Effect): readonly Rule[] {
  const known = compiled[effect].get(texts);
  if (known) return known;
  const rules = texts.map((text) => compileRule(text, effect));
  if (Object.isFrozen(texts)) compiled[effect].set(texts, rules);
  return rules;
}

/** The rule that covers a path. As in .gitignore, the last match decides, and an exception uncovers. */
export function coveringRule(rules: readonly Rule[], path: Names): Rule | undefined {
  const last = rules.findLast((rule) => rule.matches(path));
  return last?.exception ? undefined : last;
}

/** Like `coveringRule`, but no exception reaches into a covered folder, since whatever walks the tree skips it. */
export function hidingRule(rules: readonly Rule[], path: Names): Rule | undefined {
  const last = rules.findLast((rule) => rule.matches(path));
  if (!last?.exception) return last;
  for (let depth = 1; depth < path.exact.length; depth++) {
    const rule = coveringRule(rules, { exact: path.exact.slice(0, depth), folded: path.folded.slice(0, depth) });
    if (rule) return rule;
  }
  return undefined;
}
