import { posix } from "node:path";
import type { Reference } from "@cape-r/state-fabric";
import { importsOf, languageOf } from "@cape-r/syntax";
import type { Step } from "../proposer.js";
import { type MissionView, readText, type SourceFile } from "../source/files.js";
import { fileOfItsOwn } from "./barrel.js";
import type { Clues } from "./clues.js";
import { codeNamesIn } from "./names.js";
import { isWanted } from "./novelty.js";
import { additionTo, type Home, homeOf, siblingFor } from "./placing.js";
import { suspectsIn } from "./suspects.js";
import { declaration, type Suspect, wholeFile } from "./target.js";
import { lacking, missingNames } from "./trace.js";
import { isStub } from "./types.js";

const SCRIPT_EXTENSIONS = [".js", ".ts", ".tsx", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json"];
/** What is missing comes before the likeliest declaration, which weighs 1 and may be about to use it. The sizes are judgement. */
const WEIGHTS = { newFile: 3, newDeclaration: 2.5, itsFile: 0.9 };
/** Up to this size a file can be written whole, which lets the model add an import or an export too. */
const SMALL_FILE_CHARACTERS = 3000;

/** Files that the goal names or a failing test imports, and that do not exist. The model cannot name any other. */
export async function newFiles(mission: MissionView, clues: Clues): Promise<Suspect[]> {
  const files = mission.files();
  const named = [...clues.goal.matchAll(/(?<![\w/.])(?:\.\/)?((?:[\w.-]+\/)+[\w-]+(?:\.\w+)+)/g)].flatMap(
    ([, path = ""]) => (languageOf(path) && ![...files.keys()].some((old) => old.endsWith(path)) ? path : []),
  );
  const paths = [...named, ...missingPythonModule(mission, clues)];
  for (const importer of lacking(clues, "module").length > 0 ? clues.implicated : []) {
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
function missingPythonModule(mission: MissionView, clues: Clues): string[] {
  const module = lacking(clues, "module")[0]?.name ?? "";
  const isPython = clues.implicated.some((path) => languageOf(path) === "python");
  const parts = (isPython && /^\w[\w.]*$/.test(module) ? module : "").split(".");
  const name = parts.pop();
  if (!name) return [];
  if (parts.length === 0) return new RegExp(`\\b${name}\\b`).test(clues.goal) ? [`${name}.py`] : [];
  const sibling = [...mission.files().keys()].find((path) => `/${posix.dirname(path)}`.endsWith(`/${parts.join("/")}`));
  return sibling ? [`${posix.dirname(sibling)}/${name}.py`] : [];
}

/** Where to add what the failures or the goal name, and none of `files` declares. They come likeliest first. */
export async function newDeclarations(
  { mission, signal }: Step,
  files: readonly SourceFile[],
  clues: Clues,
): Promise<Suspect[]> {
  // Where a failure does not say which name it lacks, as for `cart[method]()`, the goal may.
  const mayLack =
    clues.failures.length === 0 ||
    (clues.adds && lacking(clues, "export", "member", "variable").some(({ name }) => !name));
  const present = new Set(mayLack ? files.flatMap(({ text }) => text.split(/[^\w$]+/)) : []);
  const asked = codeNamesIn(clues.goal)
    .filter((name) => !languageOf(name))
    .map((name) => name.split(".").at(-1) ?? "")
    .filter((name) => mayLack && !present.has(name));
  const wanted = [...new Set([...missingNames({ ...clues, missing: clues.missing.filter(isWanted) }), ...asked])];
  const uses = [clues.goal, clues.words, ...clues.tests.map(({ code }) => code)].join("\n");
  // Python names an owner for any module's attribute, such as `math.flor`, which no import asked for.
  const isImported = clues.missing.some(({ kind, owner }) => kind === "import" || (kind === "export" && !owner));

  // A name that the project's own code fails on is more often misspelt than missing.
  const inOwnCode = clues.failures.some(({ thrownAt }) => files.some(({ path }) => path === thrownAt?.file));
  if (wanted.length === 0 || (inOwnCode && !isImported)) return [];

  const used: Reference[] = [];
  for (const { path } of clues.tests) used.push(...(await mission.index.references(path, { signal })));
  const suspects: Suspect[] = [];
  for (const name of wanted) {
    // What is passed by keyword and then read back is a field, which a constructor sets.
    if (lacking(clues, "parameter").some((parameter) => parameter.name === name)) continue;
    const home = homeOf(
      name,
      files.filter(({ path }) => !isStub(path)),
      clues,
      uses,
      used,
    );
    if (!home || isDeclared(name, home, files)) continue;
    const file = home.owner ? undefined : await fileOfItsOwn(mission, home.file, name);
    suspects.push(...(file ? [{ ...file, weight: WEIGHTS.newFile }] : await placesFor(name, home, uses)));
  }
  return suspects;
}

/** A function of the same name does not supply a method, nor does a method supply a function. */
function isDeclared(name: string, { file, owner }: Home, files: readonly SourceFile[]): boolean {
  const [among, full] = owner ? [[file], `${owner.name}.${name}`] : [files, name];
  return among.some(({ symbols }) => symbols.some((symbol) => symbol.name === full));
}

async function placesFor(name: string, { file, owner }: Home, uses: string): Promise<Suspect[]> {
  const weight = WEIGHTS.newDeclaration;
  // An object's entries have commas between them, so a new one is written together with its siblings.
  if (owner?.kind === "variable") {
    const { line } = siblingFor(name, file, owner) ?? owner;
    return suspectsIn({ ...declaration(file, owner), weight, lines: new Map([[line, 1]]) });
  }
  const isSmall = file.text.length <= SMALL_FILE_CHARACTERS;
  const whole = isSmall ? [{ ...wholeFile(file), weight: WEIGHTS.itsFile }] : [];
  // A CommonJS export is a second change, in another part of the file.
  if (isSmall && !owner && file.text.includes("module.exports")) return [{ ...wholeFile(file), weight }];
  // A class on one line has no body to add to.
  if (owner?.kind === "class" && !file.text.slice(owner.start, owner.end).includes("\n"))
    return whole.map((suspect) => ({ ...suspect, weight }));
  return [{ ...additionTo(file, owner, name, uses), weight }, ...whole];
}
