import { lstatSync } from "node:fs";
import { isAbsolute, join, posix, relative } from "node:path";
import { ContractError, parseContract, unmatchedRules } from "@cape-r/contract-ir";
import { FILLER, fold, PLACE_WORDS } from "./language.js";
import { nameOf, type Project, ruleFor, singular, termOf, termsOf, wordsOf } from "./project.js";

/** What some words name in a tree. */
export interface Place {
  /** The scope rules that cover it. Empty if the words are not accounted for. */
  rules: string[];
  /** The files and folders that it is, or else those that a part of the words suggests. */
  paths: string[];
  /** The words themselves say that they mean files: a path, a pattern, "the x folder". */
  explicit: boolean;
  /** The words that carry the meaning. */
  nouns: string[];
}

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|c|h|cpp|json|ya?ml|toml|ini|cfg|xml|md|txt|lock|sum|mod|s?css|html|sql|sh|proto|vue|env|pem|csv)$/i;
const TESTS = ["test/", "tests/", "__tests__/", "spec/", "*.test.*", "*.spec.*", "test_*.py", "*_test.*"];
const LOCKFILES = ["*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum"];
const MANIFESTS = [
  ...["package.json", "pyproject.toml", "requirements*.txt", "setup.py", "setup.cfg", "Pipfile", "go.mod"],
  ...["Cargo.toml", "pom.xml", "build.gradle*", "Gemfile", "composer.json", "*.csproj"],
];

/** Sorts of file that people name without a path. */
const SORTS: [RegExp, string[]][] = [
  [/^(?:unit |failing )?(?:test|spec)(?: suite| unitaire)?$/, TESTS],
  [/^(?:lock|lockfile|verrouillage)$/, LOCKFILES],
  [/^(?:dependenc(?:y|ie)|dep|dependance)$/, [...MANIFESTS, ...LOCKFILES]],
  [
    /^(?:config\w* )?(?:ci(?: cd)?|git ?hub action|integration continue)(?: config\w*| pipeline| workflow| setup)?$/,
    [".github/workflows/", ".gitlab-ci.yml", ".circleci/", ".ci/", "Jenkinsfile", "azure-pipelines.yml", ".travis.yml"],
  ],
  [/^(?:css|stylesheet|feuille style)$/, ["*.css", "*.scss", "*.sass", "*.less"]],
  [/^markdown$/, ["*.md"]],
  [/^ya?ml$/, ["*.yaml", "*.yml"]],
  [/^docker$/, ["Dockerfile*", "docker-compose*", "compose.y*ml", "docker/"]],
  [/^(?:secret|credential|identifiant)$/, ["secrets/", "credentials*", ".env*", "*.pem"]],
];
const LANGUAGES: Record<string, string> = { python: "py", typescript: "ts", javascript: "js", rust: "rs" };
const ASIDE =
  /\b(?:at all|in any way|for now|this time|either|please|pls|thanks|whatsoever|under any circumstances|du tout|non plus|pour (?:l'instant|le moment)|stp|svp|merci|s'il \w+ plait)\b/g;

/** The items of a list in words. */
export function itemsOf(words: string): string[] {
  return words
    .split(/,(?![^{]*\})|[;\n]|(?:^| )(?:and|or|nor|neither|et|ou|ni|&|as well as|ainsi que) /i)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The words in a text that are spelt like a path or a pattern. */
export function pathsIn(project: Project, words: string): string[] {
  return words
    .split(/\s+/)
    .map((token) => token.replace(/^(?:[ld]['’]|[`"'«“(])+|(?<=.)[`"'»”).,:;!?]+$/gi, ""))
    .filter(
      (token) =>
        /[/\\*]|^\.\w/.test(token) || EXTENSION.test(token) || (token.includes(".") && project.paths.has(token)),
    );
}

/** Finds what one noun phrase names. With `mayBeNew`, a path in a real folder need not exist yet. */
export function placeOf(project: Project, words: string, mayBeNew = false): Place {
  const whole = words.replace(/^[`"']|[`"']$/g, "");
  const isSpaced =
    whole.includes(" ") && (project.paths.has(whole) || project.paths.has(`${whole.replace(/\/$/, "")}/`));
  const spelt = isSpaced ? [whole] : pathsIn(project, words);
  const rest = spelt.reduce((text, token) => text.replace(token, " "), words);
  const all = wordsOf(rest)
    .join(" ")
    .replace(ASIDE, "")
    .replace(/\bpour l instant\b|\bs il \w+ plait\b/g, "")
    .split(" ")
    .filter(Boolean);
  const nouns = all.filter(
    (word) => !FILLER.has(word) && !FILLER.has(singular(word)) && !PLACE_WORDS.has(singular(word)),
  );
  if (spelt.length > 0) {
    const found = spelt.map((token) => pathPlace(project, token, mayBeNew));
    // "The retry logic in http.js" is less than the file.
    const isPart =
      !mayBeNew &&
      nouns.length > 0 &&
      /\b(?:in|of|inside|from|under|dans|de|du|sous) \S*$/.test(fold(words.slice(0, words.indexOf(spelt[0] ?? ""))));
    const isKnown = !isPart && found.every(({ rules }) => rules.length > 0);
    return {
      rules: isKnown ? found.flatMap(({ rules }) => rules) : [],
      paths: found.flatMap(({ paths }) => paths),
      explicit: true,
      nouns,
    };
  }
  const explicit = all.some((word) => PLACE_WORDS.has(singular(word)));
  const sort = sortRules(project, nouns.map(singular).join(" "), explicit);
  if (sort.length > 0) return { rules: sort, paths: [], explicit: true, nouns };
  // A folder may be called by a word that is elsewhere mere filler, such as `lib` or `services`.
  const fuller = all.filter(
    (word) => word.length > 2 && !/^(?:the|les|des|any|all|aux)$/.test(word) && !PLACE_WORDS.has(singular(word)),
  );
  const paths = [named(project, fuller), named(project, nouns)].find((found) => found.length > 0);
  if (paths) return { rules: paths.map(ruleFor), paths, explicit, nouns };
  return {
    rules: [],
    paths: outermost(nouns.flatMap((noun) => project.byTerm.get(termOf(noun)) ?? [])),
    explicit,
    nouns,
  };
}

/** The rules for the files in which a project declares its dependencies. */
export function dependencyRules(project: Project): string[] {
  return matching(project, [...MANIFESTS, ...LOCKFILES]);
}

function pathPlace(project: Project, token: string, mayBeNew: boolean): Pick<Place, "rules" | "paths"> {
  const slashed = token.replaceAll("\\", "/");
  const inside =
    isAbsolute(slashed) && slashed.startsWith(`${project.root}/`) ? relative(project.root, slashed) : slashed;
  const path = posix.normalize(inside).replace(/^\/|\/(?:\*\*?)?$/g, "");
  if (/^(?:\.\.?(?:\/|$)|~|$)/.test(path)) return { rules: [], paths: [] };
  if (/[*{]/.test(path)) {
    const rules = matching(project, [path]);
    return { rules: rules.length > 0 || !/^\.env/.test(path) ? rules : [path], paths: [] };
  }
  const paths = existing(project, path);
  if (paths.length > 0) return { rules: paths.map(ruleFor), paths };
  const extension = /^\.\w+$/.test(path) ? matching(project, [`*${path}`]) : [];
  if (extension.length > 0 || path === ".env") return { rules: extension.length > 0 ? extension : [path], paths };
  const parent = posix.dirname(path);
  if (mayBeNew && EXTENSION.test(path) && project.paths.has(`${parent}/`))
    return { rules: [ruleFor(path)], paths: [path] };
  return { rules: [], paths: named(project, wordsOf(nameOf(path))) };
}

/** The path itself, even if git ignores it, or else every path that ends with it. */
function existing({ root, paths }: Project, path: string): string[] {
  try {
    return [lstatSync(join(root, path)).isDirectory() ? `${path}/` : path];
  } catch {
    const end = `/${fold(path)}`;
    return outermost([...paths].filter((each) => `/${fold(each)}`.replace(/\/$/, "").endsWith(end)));
  }
}

function sortRules(project: Project, name: string, explicit: boolean): string[] {
  const rules = SORTS.find(([pattern]) => pattern.test(name))?.[1];
  if (rules) return matching(project, rules);
  const extension = `.${Object.hasOwn(LANGUAGES, name) ? LANGUAGES[name] : name}`;
  return explicit && !name.includes(" ") && EXTENSION.test(extension) ? matching(project, [`*${extension}`]) : [];
}

/** Those of some rules that are well formed and cover a file. */
function matching({ paths }: Project, rules: readonly string[]): string[] {
  const files = [...paths].filter((path) => !path.endsWith("/"));
  return rules.filter((rule) => {
    try {
      return unmatchedRules(parseContract({ goal: rule, scope: { deny: [rule] } }), files).length === 0;
    } catch (error) {
      if (error instanceof ContractError) return false;
      throw error;
    }
  });
}

/** The files and folders whose name is made of some of the words, and whose path has all the others. */
function named({ byTerm }: Project, words: readonly string[]): string[] {
  const terms = words.map(termOf);
  const joined = termOf(words.join(""));
  const candidates = new Set([...terms, joined].flatMap((term) => byTerm.get(term) ?? []));
  return outermost(
    [...candidates].filter((path) => {
      const own = termsOf(nameOf(path));
      const along = termsOf(path);
      return (
        own.join("") === joined ||
        (own.every((term) => terms.includes(term)) && terms.every((term) => along.includes(term)))
      );
    }),
  );
}

function outermost(paths: readonly string[]): string[] {
  const kept: string[] = [];
  for (const path of [...new Set(paths)].sort()) {
    const last = kept.at(-1);
    if (!(last?.endsWith("/") && path.startsWith(last))) kept.push(path);
  }
  return kept;
}
