import type { Clause } from "./clauses.js";
import type { Purpose } from "./commands.js";
import { anyWord, CHANGE, fold, LEAD, oneOf, READ, RESTRICTS, TOUCH, VERB } from "./language.js";

/** A wish about files: not to write them, not to read them, or to write no others. */
export interface ScopeWish {
  kind: "deny" | "hide" | "write";
  /** The user's words for the files. */
  what: string;
  /**
   * How surely those words mean files. "Don't touch the cart" is `firm`, "don't change the cart" is `mild`, and "it
   * must not change the cart" is `doubtful`, since it more likely says how the code should behave. "Fix all but the
   * cart" is `unsure`: if there is such a folder, the user is asked.
   */
  force: "firm" | "mild" | "unsure" | "doubtful";
}

/** What a clause asks for, before the tree is consulted. */
export type Wish =
  | ScopeWish
  | { kind: "api"; what: string }
  | { kind: "check"; purposes: (Purpose | "tests")[] }
  | { kind: "command"; command: string }
  | { kind: "no-dependencies" | "no-questions" | "edit-tests" | "prose" | "task" };

/** A longer clause is not matched against forms, only listed. */
const MAX_CLAUSE = 600;

const START = `^(?:${LEAD}){0,6}`;
const ADVERB = "(?:(?:ever|even|\\w+ly|\\w+ment|surtout|donc|plus|rien|y) ){0,2}";
const VERBS = `(?<verb>${VERB}(?:(?:, |/| (?:or|nor|and|ni|ou|et) )${VERB}){0,4})(?!\\w)`;
const WHAT = "(?: ?:)? ?(?<what>.*)$";
const NOT = oneOf(
  "under no circumstances(?: \\w+ you)?|je ne veux pas qu(?:e tu|e vous|'on)",
  "do not|don'?t(?: want you to)?|never|not(?: allowed| supposed)?(?: to)?|no|(?:must|should|ca|did)n'?t|cannot|avoid|refrain from|without|w/o",
  "sans|(?:il )?(?:ne )?(?:faut|dois|devez|peux|pouvez) (?:surtout )?(?:pas|jamais|rien)|ne (?:surtout )?(?:pas|jamais|rien)",
  "(?:evit(?:e|ez|er|ant)|(?:il est )?interdit|interdiction|defense|(?:pas|hors de) question|(?:n'a(?:s|vez) )?pas le droit) d[e']",
);
const MUST_NOT = oneOf(
  "(?:must|should|shall|may|can|ought)(?: \\w+ly)? ?(?:not|never|n'?t|'t)(?: to)?|(?:is|are) not to",
  "ne (?:doit|doivent|devrait|devraient|peut|peuvent) (?:\\w+ )?(?:pas|jamais|en aucun cas)",
);
const AS_IS = oneOf(
  "(?:exactly )?as[- ](?:is|it is|they are)|the same|un(?:touched|changed|modified|altered)|intacte?s?",
  "tel(?:le)?s? quel(?:le)?s?|inchangee?s?|en l'etat",
);
const CHANGES =
  "(?:(?:the|your|all|any|les|tes|vos) )?(?:changes?|edits?|modif\\w*|changements?|work|diff|patch|scope)";
const WORK = `(?:fix|migrate|clean up|corrigez?|reparez?|migrez?|${CHANGE})`;
const ONLY = "(?:only|solely|exclusively|uniquement|seulement|exclusivement)";
const WITHIN = "(?:to|inside|within|in|under|dans|sous|sur|aux?|a)";
const BUT =
  "(?:except(?: for)?|but|other than|apart from|besides|outside(?: of)?|sauf|hormis|a part|en dehors d\\w*|hors d\\w*|d'autre que)";

/** The first form that fits decides. Without a `force`, the verb gives it. */
const FORMS = (
  [
    [
      "write",
      `${START}${NOT} ?${ADVERB}${VERBS} (?:anything|(?:any )?(?:other )?(?:files?|code))(?: else)?,? ${BUT}${WHAT}`,
      "firm",
    ],
    [
      "write",
      `${START}(?:ne |n'|sans )?(?:rien )?${VERBS}(?: a)?(?: nothing| no files?| rien| aucun fichier)? (?:${BUT}|qu(?:e|(?=')))(?!\\w)${WHAT}`,
    ],
    [
      "write",
      `${START}(?:nothing|no ${CHANGES}|rien|aucune? ${CHANGES}) ${BUT} (?<what>.+?)(?: (?:should|must|may|can|ne) .*)?$`,
      "mild",
    ],
    ["write", `${START}${ONLY} ${VERBS}${WHAT}`],
    ["write", `${START}${VERBS} (?:${ONLY}|just)${WHAT}`],
    ["write", `${START}${VERBS} (?<what>.+) ${ONLY}$`],
    [
      "write",
      `${START}(?:only|seule?s?) (?<what>.+) (?:should|may|can|must|needs? to|doi\\w+|peu\\w+) (?:be |etre )?${VERBS}$`,
    ],
    ["write", `${START}(?:limit|restrict|confine|keep|limitez?) ${CHANGES} ${WITHIN} ${WHAT}`, "firm"],
    [
      "write",
      `${START}${CHANGES} (?:\\w+ ){0,2}(?:limited|restricted|confined|stay|only|limitee?s?|uniquement) ${WITHIN} ${WHAT}`,
      "firm",
    ],
    ["write", `${START}(?:stay|stick|restez?|(?:limitez?|cantonnez?)-(?:toi|vous)) ${WITHIN} ${WHAT}`, "mild"],
    ["write", `${START}(?:(?:work|travaillez?) )?${ONLY} (?:work )?${WITHIN} ${WHAT}`, "mild"],
    [
      "deny",
      `${START}${VERBS} (?:anything|everything|any file|whatever you \\w+|tout|ce que \\w+ \\w+),? ${BUT}${WHAT}`,
      "firm",
    ],
    ["write", `^${WORK} .*?\\b${WITHIN} (?<what>\\S+) ${ONLY}$`, "doubtful"],
    ["write", `^${ONLY} ${WORK} ${WHAT}`, "doubtful"],
    ["deny", `^${WORK} .*?\\b(?:except(?: for| in)?|excluding|sauf|hors|a l'exception d\\w+) ${WHAT}`, "unsure"],
    ["deny", `${START}${NOT} ?${ADVERB}${VERBS}${WHAT}`],
    ["deny", `${START}(?:nothing|no files?) ${WITHIN} (?<what>.+) (?:should|must|may|can) (?:be )?${VERBS}$`, "firm"],
    ["deny", `${START}rien ne doit (?:etre )?${VERBS}${WHAT}`, "firm"],
    ["deny", `${START}(?:neither|ni) (?<what>.+) (?:should|must|may|can|ne doi\\w+) (?:be |etre )?${VERBS}$`],
    [
      "deny",
      `${START}(?:ne (?:l[ea]s? )?|n'(?:y )?)?${VERBS} ${ADVERB}(?:pas|jamais|ni|(?=(?:a )?(?:rien|aucun))|en aucun cas)${WHAT}`,
    ],
    [
      "deny",
      `${START}(?:no|without(?: any)?|zero|aucune?|pas de|sans(?: aucune?)?) ${CHANGES} (?:${WITHIN}|de|du|des|cote) ${WHAT}`,
      "mild",
    ],
    [
      "deny",
      `${START}(?:(?:stay|keep|steer)(?:ing)? (?:out of|away from|clear of|off)|hands off|pas touche)${WHAT}`,
      "firm",
    ],
    ["deny", `${START}(?:off[- ]limits|out of scope|forbidden|interdit) ?:${WHAT}`, "firm"],
    ["deny", `${START}(?:leav(?:e|ing)|laiss\\w+) (?<what>.+) (?:alone|be|tranquilles?|de cote)\\b.{0,20}$`, "firm"],
    ["deny", `${START}(?:leav(?:e|ing)|keep(?:ing)?|(?:laiss|gard|conserv)\\w+) (?<what>.+?) ${AS_IS}.{0,12}$`, "mild"],
    ["deny", `${START}(?<what>.+) ${MUST_NOT} ${ADVERB}(?:be |get |etre )?${VERBS}(?: at all| du tout| in any way)?$`],
    [
      "deny",
      `${START}(?<what>.+?) (?:(?:must|should|has to|doit|doivent) )?(?:stays?|remains?|be left|reste(?:r|nt)?) ${AS_IS}$`,
      "mild",
    ],
    [
      "deny",
      `${START}(?<what>.+) (?:is|are|est|sont) (?:\\w+ly )?(?:off[- ]limits|out of (?:scope|bounds)|intouchables?|hors (?:perimetre|limites?))$`,
      "firm",
    ],
    [
      "deny",
      `^(?:the |this |your |l[ea] |ton |ta )(?:fix|change|patch|work|diff|correcti\\w+|modif\\w*)s? ${MUST_NOT} ${ADVERB}${VERBS}${WHAT}`,
    ],
    ["deny", `^.+ ${MUST_NOT} ${ADVERB}(?=${TOUCH})${VERBS}${WHAT}`, "mild"],
    ["deny", `^.+ ${MUST_NOT} ${ADVERB}(?!${READ})${VERBS}${WHAT}`, "doubtful"],
    ["deny", `${START}(?:avoid|evitez?|spare|epargnez?) ${WHAT}`, "doubtful"],
  ] as [ScopeWish["kind"], string, ScopeWish["force"]?][]
).map(([kind, source, force]) => ({ kind, form: new RegExp(source, "d"), force }));

const API =
  "(?:apis?(?! (?:keys?|tokens?|calls?|folder|dir|docs?)|[/.]\\w)|public (?:interface|surface)|exports|interface publique)";
const KEEPS_API = [
  `^(?:the |l')${API} (?:stable|intacte?|compatible)$`,
  `${START}(?:keep|preserv|maintain|retain|gard|conserv|maint[ie]+n)\\w* (?:\\S+ ){0,4}?(?:l')?${API}\\b`,
  `(?:${START}${NOT}|${MUST_NOT}|${START}ne) ?${ADVERB}(?:break|chang|alter|modif|cass|romp|bris)\\w* (?:\\S+ ){0,4}?(?:l')?(?:${API}|callers|appelants|compatibilit\\w+)\\b`,
  `\\b(?:${API}|callers|appelants)\\b.* (?:${MUST_NOT} (?:be |etre )?(?:break|broken|chang|modif|cass|boug)|(?:must|should|ha[sve]+ to|doi\\w+) (?:stay|remain|keep|still|continue|be (?:kept|preserved)|rester|etre (?:conserv|preserv)))`,
  `${START}(?:no|without(?: any)?|aucun|pas de|sans) (?:breaking changes?|api (?:changes?|break\\w*)|(?:changement|rupture)s? (?:d'api|cassant|de compat))`,
  "(?<!\\bnot |\\bno |\\bpas de )\\b(?:backwards?[- ]compat|retro-?compat|compatibilite ascendante)",
].map((source) => new RegExp(source));
const NEEDLESS = /\b(?:no need|need not|needn't|don'?t (?:need|have|care|worry)|pas besoin|inutile|pas la peine)\b/;

const NO_DEPENDENCIES = new RegExp(
  `(?:${START}(?:${NOT}|pas d[e']|aucune|n'|ne)|${MUST_NOT}) ?(?:(?:add|install|introduc|pull|bring|ajout|introdui)\\w* (?:\\S+ ){0,3}?(?:d')?|(?:\\w+ ){0,2}(?:new|extra|nouvel\\w+) (?:\\S+ )?)?(?:dependenc|deps?\\b|dependance|(?<=(?:new|add|install|ajout|nouvel).{0,20})(?:packages?|librar|libs?\\b|crates?|paquets?|bibliotheque|librairie))`,
);
const NO_QUESTIONS = new RegExp(
  `${START}(?:${NOT}|ne) ?(?:ask(?:ing)? (?:me\\b|(?:any )?questions)|questions$|(?:me )?pose[rz]? (?:pas de|de|aucune) question)`,
);
const EDIT_TESTS = new RegExp(
  `${START}(?:peux |pouvez |feel free to )?(?:update|edit|change|modify|rewrite|adapt|met\\w+ a jour|modifie|adapte)[rz]? (?:the |les )?(?:existing )?tests\\b`,
);
const PASSES = anyWord(
  "pass(?:es|ing|e|er|ent)?|green|clean|succeeds?|vert|reussi\\w*|happy|(?:must|should|has to|still|doit) (?:type-?check|compile|build|lint)\\w*",
);
const BREAKS_CHECK = new RegExp(
  `${START}(?:${NOT}|ne) ?(?:break|cass)\\w* (?:pas )?(?:the |any |existing |les? )*(?:tests?|build|lint|types)(?: existants)?$`,
);
const PURPOSES: [Purpose | "tests", RegExp][] = [
  ["tests", anyWord("tests?")],
  ["lint", anyWord("lint(?:er|ing)?|eslint|clippy|ruff")],
  ["types", anyWord("type[- ]?check\\w*|tsc|mypy|typage|the types")],
  ["build", anyWord("(?:the|le|must|should|to|still) build|compilation|(?:must|should|has to|still|doit) compiler?")],
];
const COMMAND = /`((?:npm|pnpm|yarn|bun|npx|node|make|python3?|pytest|go|cargo|mvn|sh|bash|\.\/\S+)(?: [^`]+)?)`/;

const LIST = /,|\b(?:and|n?or|et|ou|ni)\b/;
const NEGATION = /\b(?:not?|never|\w+n't|dont|without|avoid|sans|pas|jamais)\b/g;
const IS_READ = new RegExp(`\\b${READ}(?!\\w)`);
const IS_TOUCH = new RegExp(`\\b${TOUCH}(?!\\w)`);
const CONDITION = anyWord(
  "when(?:ever)?|if|on (?:every|each)|twice|after|before|until|during|si|quand|lorsqu\\w*|apres|avant",
);

/** Reads what one clause asks for. It is `prose` if it rules something out in a way that no form fits. */
export function wishOf({ words, negated, trails, quoted }: Clause): Wish {
  const said = negated ? `never ${words}` : words;
  const text = fold(said);
  const restricts = RESTRICTS.test(text);
  if (quoted || text.length > MAX_CLAUSE || NEEDLESS.test(text))
    return { kind: quoted || restricts ? "prose" : "task" };
  const scope = scopeWish(said, text);
  // In "don't change the API or billing", each item is a wish of its own.
  if (scope && LIST.test(fold(scope.what))) return scope;
  if (KEEPS_API.some((form) => form.test(text))) return { kind: "api", what: words };
  if (NO_DEPENDENCIES.test(text)) return { kind: "no-dependencies" };
  if (NO_QUESTIONS.test(text)) return { kind: "no-questions" };
  if (scope) return scope;
  const isKept = /^(?:keep|garde)\w* (?:\w+ ){1,3}(?:passing|green|clean|vert)$/.test(text);
  if (BREAKS_CHECK.test(text) || isKept || (!restricts && PASSES.test(text))) {
    const command = COMMAND.exec(said)?.[1];
    if (command) return { kind: "command", command };
    const purposes = PURPOSES.flatMap(([purpose, name]) => (name.test(text) ? purpose : []));
    if (purposes.length > 0) return { kind: "check", purposes };
  }
  return { kind: restricts || trails ? "prose" : EDIT_TESTS.test(text) ? "edit-tests" : "task" };
}

/** Whether a clause may rule out more than its wish says, as "no new dependencies or migrations" does. */
export function saysMore({ words }: Clause, { kind }: Wish): boolean {
  const text = fold(words);
  if (kind === "task" || kind === "prose") return false;
  const takesLists = !["api", "no-dependencies", "no-questions"].includes(kind);
  return (text.match(NEGATION)?.length ?? 0) > 1 || (!takesLists && LIST.test(text));
}

function scopeWish(said: string, text: string): ScopeWish | undefined {
  for (const { kind, form, force } of FORMS) {
    const match = form.exec(text);
    const span = match?.indices?.groups?.what;
    if (!span) continue;
    const verb = match.groups?.verb ?? "";
    const what = said.slice(...span).trim();
    const reads = IS_READ.test(verb);
    const touches = IS_TOUCH.test(verb);
    // No scope can say "read only these", and a rule that holds at some times only is about the running program.
    if (reads && (kind === "write" || CONDITION.test(fold(what)))) return undefined;
    if (!touches && CONDITION.test(fold(what))) return undefined;
    return { kind: reads ? "hide" : kind, what, force: force ?? (touches ? "firm" : "mild") };
  }
  return undefined;
}
