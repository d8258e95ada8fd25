import type { Clause } from "./clauses.js";
import { commandFor } from "./commands.js";
import { entriesOf, isScript } from "./entries.js";
import { DATA_WORDS, fold, PROHIBITING } from "./language.js";
import { dependencyRules, itemsOf, type Place, pathsIn, placeOf } from "./places.js";
import { isUsualName, type Project, singular, termOf, termsOf, wordsOf } from "./project.js";
import type { Question } from "./questions.js";
import { type ScopeWish, saysMore, type Wish } from "./wishes.js";

/** What a wish comes to in one tree: a line of the contract, a question, or the reason why it can be neither. */
export type Term =
  | { key: "deny" | "hide" | "write" | "keepsApi" | "forbid"; value: string }
  | { key: "run"; value: string; id: string }
  | { key: "question"; question: Question }
  | { key: "unenforced"; reason: string };

/** What a clause is read against. */
export interface Setting {
  project: Project;
  /** The commands that run the tests. */
  tests: readonly string[];
  mayAddCommands: boolean;
  /** The words of the clauses that say what to do. */
  task: string;
  taskTerms: ReadonlySet<string>;
  previous: Clause | undefined;
}

const PURPOSES = ["lint", "types", "build"] as const;
const PROSE = "No rule can check this. It holds only as far as the criteria test it.";
const MORE = "These words may ask for more than the rules that were made of them.";
const PART = "A scope covers whole files, and this is no whole file or folder.";
const EXCEPT = /,? \b(?:except(?: for)?|apart from|other than|sauf|hormis|[aà] part) /i;
const UNLESS = /,? \b(?:unless|if|when|sauf si|[aà] moins|si) .*/i;
const PRONOUN = /^(?:it|them|that|this|those|(?:a )?(?:ca|cela)|)$/;
const THE_REST =
  /^(?:a )?(?:(?:any|every)thing else|(?:any |the )?other files?|rien d'autre|aucun autre fichier|(?:les |aux )autres fichiers)$/;
const OF_ANY_API =
  /^(?:public|same|old|existing|current|legacy|previous|no|pas|sans|without|(?:keep|preserv|maintain|break|chang)\w*)$/;
const IDENTIFIER = /\w\(|[a-z][A-Z]|\w[._]\w/;

/** Never empty for a wish that rules something out. */
export function termsFor(clause: Clause, wish: Wish, setting: Setting): Term[] {
  const terms = wishTerms(wish, setting);
  const isOnlyListed = terms.length > 0 && terms.every((term) => "reason" in term && term.reason === PROSE);
  if (isOnlyListed && !clause.quoted && !clause.trails) return suspicion(clause, setting) ?? terms;
  return saysMore(clause, wish) && !terms.some((term) => "reason" in term) ? [...terms, ...unenforced(MORE)] : terms;
}

/**
 * A clause that no form fits may still be nothing but a prohibition's words and a folder's name: "billing is frozen".
 * That could also be a complaint, so it is asked about. A request's first clause is taken to be one.
 */
function suspicion({ words }: Clause, { project, task, previous }: Setting): Term[] | undefined {
  if (!previous || words.length > 200) return undefined;
  const { rules, paths, nouns, explicit } = placeOf(project, fold(words).replace(PROHIBITING, " ").trim());
  if (rules.length === 0 || !(explicit || paths.some((path) => path.endsWith("/")))) return undefined;
  if (explicit && paths.length > 0 && nouns.length > 0 && pathsIn(project, words).length > 0) return undefined;
  const elsewhere = termsOf(task.replace(words, ""));
  if (nouns.some((noun) => DATA_WORDS.has(singular(noun)) || elsewhere.includes(termOf(noun)))) return undefined;
  return [{ key: "question", question: { topic: "deny", words, guesses: paths } }];
}

function wishTerms(wish: Wish, setting: Setting): Term[] {
  const { project } = setting;
  switch (wish.kind) {
    case "task":
      return [];
    case "prose":
      return unenforced(PROSE);
    case "no-questions":
      return [{ key: "forbid", value: "QUERY" }];
    case "edit-tests":
      return unenforced("Existing tests are protected. Name those that may change in scope.unprotect.");
    case "no-dependencies":
      return rulesOr("deny", dependencyRules(project), unenforced("No file here declares dependencies."));
    case "api":
      return apiTerms(wish.what, project);
    case "check":
      return wish.purposes.flatMap((id) => {
        const commands = id === "tests" ? setting.tests : [commandFor(project.root, id) ?? []].flat();
        if (commands.length === 0) return unenforced(`The project has no command for its ${id}. Give one as a check.`);
        return commands.flatMap((command) => runTerms(id, command, setting));
      });
    case "command": {
      const id = PURPOSES.find((purpose) => commandFor(project.root, purpose) === wish.command);
      if (id || setting.tests.includes(wish.command)) return runTerms(id ?? "tests", wish.command, setting);
      return unenforced("A command is never taken from a goal. Give it as a check.");
    }
    default:
      return scopeTerms(wish, setting);
  }
}

function unenforced(reason: string): Term[] {
  return [{ key: "unenforced", reason }];
}

function runTerms(id: string, value: string, { tests, mayAddCommands }: Setting): Term[] {
  if (mayAddCommands || tests.includes(value)) return [{ key: "run", id, value }];
  return unenforced("A goal cannot add a command to the contract that it was given with. Add it there.");
}

function rulesOr(key: ScopeWish["kind"] | "keepsApi", values: readonly string[], otherwise: Term[]): Term[] {
  return values.length > 0 ? values.map((value) => ({ key, value })) : otherwise;
}

function scopeTerms(wish: ScopeWish, setting: Setting): Term[] {
  const [main = "", ...exceptions] = wish.what.replace(UNLESS, "").split(EXCEPT);
  const items = itemsOf(main);
  let terms = (items.length > 0 ? items : [""]).flatMap((what) => itemTerms({ ...wish, what }, setting));
  // An answer may only narrow a scope, so half of what may be written cannot be settled before the other half.
  if (wish.kind === "write" && items.length > 1 && terms.some(({ key }) => key === "question"))
    terms = [{ key: "question", question: { topic: "write", words: main, guesses: [] } }];
  if (UNLESS.test(wish.what)) terms.push(...unenforced("A rule has no conditions, so this one always holds."));
  for (const what of exceptions.flatMap(itemsOf)) {
    const { rules } = placeOf(setting.project, what);
    const strict = unenforced(`The exception for "${what}" is not made.`);
    if (wish.kind === "write") terms.push(...itemTerms({ ...wish, kind: "deny", what }, setting));
    else if (wish.kind === "hide" || !terms.some(({ key }) => key === "deny")) terms.push(...strict);
    else
      terms.push(
        ...rulesOr(
          "deny",
          rules.map((rule) => `!${rule}`),
          strict,
        ),
      );
  }
  return terms;
}

function itemTerms(wish: ScopeWish, setting: Setting): Term[] {
  const { kind, what, force } = wish;
  const { project, task, previous } = setting;
  const ask = (words: string, guesses: string[], topic = kind): Term[] => [
    { key: "question", question: { topic, words, guesses } },
  ];

  if (kind === "deny" && THE_REST.test(fold(what))) {
    const rules = pathsIn(project, task).flatMap((path) => placeOf(project, path, true).rules);
    return rulesOr("write", rules, unenforced("The request does not say which files the work is in."));
  }
  if (PRONOUN.test(fold(what))) {
    if (force !== "firm") return unenforced(PROSE);
    const before = previous?.words ?? what;
    const { rules, paths } = placeOf(project, before.replace(/ (?:is|are|est|sont) .*/, ""));
    const words = wordsOf(before);
    const isAboutData = words.length > 8 || words.some((word) => DATA_WORDS.has(singular(word)));
    return isAboutData ? unenforced(PROSE) : rulesOr(kind, rules, ask(before, paths));
  }

  const place = placeOf(project, what, kind === "write");
  if (place.rules.length > 0) {
    if (force === "unsure" && !place.explicit) return ask(what, place.paths);
    if (!meansFiles(wish, place, setting)) return unenforced(PROSE);
    const hasOtherWords = place.nouns.length > 0 && pathsIn(project, what).length > 0;
    return [...rulesOr(kind, place.rules, []), ...(hasOtherWords ? unenforced(MORE) : [])];
  }
  if (kind === "deny" && place.nouns.includes("api") && !place.explicit) return apiTerms(what, project);
  if (isWorthAsking(wish, place, setting)) return ask(what.replace(/^(?:[aà]|aux?) /i, ""), place.paths);
  return unenforced(place.paths.length > 0 ? PART : PROSE);
}

/** A name may be a folder's by chance: "return a new cart, without modifying the cart". */
function meansFiles({ what, force }: ScopeWish, { explicit, nouns }: Place, { taskTerms }: Setting): boolean {
  if (explicit) return force !== "doubtful" || nouns.length === 0;
  if (force !== "mild") return force === "firm";
  const isNameAlone = wordsOf(what).length === 1;
  if (nouns.some((noun) => DATA_WORDS.has(singular(noun)))) return false;
  return isNameAlone
    ? !taskTerms.has(`(${termOf(nouns[0] ?? "")})`)
    : !nouns.every((noun) => taskTerms.has(termOf(noun)));
}

/** A question stops the mission, so it is kept for words that do seem to mean files. */
function isWorthAsking(
  { what, force }: ScopeWish,
  { explicit, nouns, paths }: Place,
  { project, task, taskTerms }: Setting,
): boolean {
  if (force === "doubtful" || force === "unsure") return false;
  const spelt = pathsIn(project, what);
  if (spelt.length > 0) return !spelt.some((path) => task.includes(path));
  if (nouns.length === 0 || IDENTIFIER.test(what) || nouns.some((noun) => DATA_WORDS.has(singular(noun)))) return false;
  if (explicit) return true;
  if (nouns.some((noun) => taskTerms.has(termOf(noun)))) return false;
  return force === "firm" || (nouns.length <= 2 && (paths.length > 0 || nouns.every(isUsualName)));
}

function apiTerms(words: string, project: Project): Term[] {
  if (/\b(?:REST|HTTP|GraphQL|endpoints?)\b/.test(words))
    return unenforced("keepsApi compares exports, not what a server answers. Only the criteria can hold this.");
  const other = unenforced("keepsApi reads only TypeScript and JavaScript. Here only the criteria can hold this.");
  const owner =
    pathsIn(project, words)[0] ??
    /(?:api|exports|interface|callers)(?: publique)? (?:of|de|du|des) (.+?)(?: (?:must|should|ne|doit|stable|intact|unchanged|as is)\b.*)?$/i.exec(
      words,
    )?.[1] ??
    /(\S+?)(?:'s)? (?:public )?(?:api|exports)\b/i.exec(words)?.[1];
  const place = placeOf(project, owner === undefined || OF_ANY_API.test(fold(owner)) ? "" : owner);
  const owners = place.rules.length > 0 && place.paths.length > 0 ? place.paths : [""];
  const entries = owners.flatMap((path) => entriesOf(project, path));
  const hasScripts = [...project.paths].some((path) => isScript(path) && owners.some((each) => path.startsWith(each)));
  const canAsk = hasScripts && (project.paths.has("package.json") || owners[0] !== "");
  const question: Term = { key: "question", question: { topic: "api", words, guesses: [] } };
  if (entries.length === 0) return canAsk ? [question] : other;
  // "The Stripe API" is likely not the project's own.
  const isForeign = place.rules.length === 0 && place.nouns.length > 0;
  return [...rulesOr("keepsApi", entries, []), ...(isForeign ? unenforced(MORE) : [])];
}

/** The terms of a task. Those in a parameter list are also given in brackets. */
export function termsOfTask(task: string): Set<string> {
  const parameters = [...task.matchAll(/\w\(([^()]*)\)/g)].flatMap(([, list = ""]) => termsOf(list));
  return new Set([...termsOf(task), ...parameters.map((term) => `(${term})`)]);
}
