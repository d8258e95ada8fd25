import { posix } from "node:path";
import { importsOf, languageOf } from "@cape-r/syntax";
import type { MissionView } from "../source/files.js";
import { readText, type SourceFile } from "../source/files.js";
import type { Clues } from "./clues.js";
import { additionTo, homeOf } from "./placing.js";
import { codeNamesIn, type Suspect } from "./suspects.js";
import { wholeFile } from "./target.js";

/** How runtimes and compilers say that a name is not there. */
const MISSING_NAME = new RegExp(
  [
    /(?:export named|Named export|cannot import name|has no attribute|exported member|Cannot find name|Property) '(\w+)'/,
    /(\w+)'?\)? is not (?:a function|a constructor|defined)/,
    /undefined: (?:\w+\.)?(\w+)|(?:cannot find \w+|no method named) `(\w+)`/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const SCRIPT_EXTENSIONS = [".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json"];
/** What is missing comes before any declaration that the goal names, which may be about to use it. */
const WEIGHTS = { newFile: 80, newDeclaration: 60, itsFile: 30 };
/** Up to this size a file can be written whole, which lets the model add an import or an export too. */
const SMALL_FILE_CHARACTERS = 3000;

/** The names that a failure says are not there. */
export function missingNamesIn(summary: string): string[] {
  return [...new Set([...summary.matchAll(MISSING_NAME)].map((match) => match.slice(1).find(Boolean) ?? ""))];
}

/** Files that the goal names or a failing test imports, and that do not exist. The model cannot name any other. */
export async function newFiles(mission: MissionView, clues: Clues): Promise<Suspect[]> {
  const files = mission.files();
  const named = [...clues.goal.matchAll(/(?<![\w/.])(?:\.\/)?((?:[\w.-]+\/)+[\w-]+(?:\.\w+)+)/g)].flatMap(
    ([, path = ""]) => (languageOf(path) && ![...files.keys()].some((old) => old.endsWith(path)) ? path : []),
  );
  const paths = [...named, ...missingPythonModule(mission, clues)];
  for (const importer of /Cannot find module|Failed to (?:load|resolve)/.test(clues.summary) ? clues.implicated : []) {
    for (const { specifier } of await importsOf(importer, readText(mission, importer)?.text ?? "")) {
      if (!/^\.\.?\/.*[^/.]$/.test(specifier)) continue;
      const path = posix.join(posix.dirname(importer), specifier);
      const stem = path.replace(/\.[cm]?[jt]sx?$/, "");
      const spellings = SCRIPT_EXTENSIONS.flatMap((extension) => [stem + extension, `${stem}/index${extension}`]);
      if ([path, ...spellings].some((spelling) => files.has(spelling))) continue;
      paths.push(stem === path || languageOf(importer) === "typescript" ? stem + posix.extname(importer) : path);
    }
  }
  return [...new Set(paths)].map((path) => ({
    ...wholeFile({ path, text: "", symbols: [] }),
    weight: WEIGHTS.newFile,
  }));
}

/** A module that is in none of the project's packages, and that the goal does not mention, is one to install. */
function missingPythonModule(mission: MissionView, { summary, goal }: Clues): string[] {
  const parts = /No module named '([\w.]+)'/.exec(summary)?.[1]?.split(".") ?? [];
  const name = parts.pop();
  if (!name) return [];
  if (parts.length === 0) return new RegExp(`\\b${name}\\b`).test(goal) ? [`${name}.py`] : [];
  const sibling = [...mission.files().keys()].find((path) => `/${posix.dirname(path)}`.endsWith(`/${parts.join("/")}`));
  return sibling ? [`${posix.dirname(sibling)}/${name}.py`] : [];
}

/** Where to add what the failures or the goal name, and none of `files` declares. They come likeliest first. */
export function newDeclarations(files: readonly SourceFile[], clues: Clues): Suspect[] {
  const isDeclared = (name: string): boolean =>
    files.some(({ symbols }) => symbols.some((symbol) => `.${symbol.name}`.endsWith(`.${name}`)));
  // Where a failure does not say which name it lacks, as for `cart[method]()`, the goal may.
  const mayLack =
    clues.failures.length === 0 || (clues.adds && /not a function|no attribute|not defined/.test(clues.summary));
  const present = new Set(mayLack ? files.flatMap(({ text }) => text.split(/[^\w$]+/)) : []);
  const asked = codeNamesIn(clues.goal)
    .filter((name) => !languageOf(name))
    .map((name) => name.split(".").at(-1) ?? "")
    .filter((name) => mayLack && !present.has(name));
  const wanted = [...new Set([...missingNamesIn(clues.summary), ...asked])];
  const uses = [clues.goal, clues.summary, ...clues.tests.map(({ code }) => code)].join("\n");

  return wanted.flatMap((name) => {
    // A name that the project's own code fails on is more often misspelt than missing.
    const inOwnCode = clues.failures.some(({ thrownAt }) => files.some(({ path }) => path === thrownAt?.file));
    if (isDeclared(name) || (inOwnCode && !/export|import/.test(clues.summary))) return [];
    // What is passed by keyword and then read back is a field, which a constructor sets.
    if (clues.summary.includes(`unexpected keyword argument '${name}'`)) return [];
    const { file, owner } = homeOf(name, files, clues, uses) ?? {};
    if (!file) return [];
    const isSmall = file.text.length <= SMALL_FILE_CHARACTERS;
    const whole = { ...wholeFile(file), weight: WEIGHTS.itsFile };
    // A CommonJS export is a second change, in another part of the file.
    if (isSmall && !owner && file.text.includes("module.exports")) return { ...whole, weight: WEIGHTS.newDeclaration };
    // A class on one line has no body to add to.
    if (owner && !file.text.slice(owner.start, owner.end).includes("\n")) return isSmall ? whole : [];
    return [{ ...additionTo(file, owner, name, uses), weight: WEIGHTS.newDeclaration }, ...(isSmall ? [whole] : [])];
  });
}
