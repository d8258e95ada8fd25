import { languageOf } from "@cape-r/syntax";
import type { Change } from "../../locate/target.js";
import { masked } from "../../source/code.js";
import type { SourceFile } from "../../source/files.js";
import { importsEnd } from "./import-statements.js";
import { importStatement } from "./import-style.js";

/** What Python code often uses of the standard library: whole modules, and names from some. */
const STANDARD_MODULES =
  /^(?:bisect|collections|csv|datetime|functools|heapq|itertools|json|math|os|random|re|string|sys|textwrap|time)$/;
const STANDARD_NAMES = {
  collections: ["Counter", "OrderedDict", "defaultdict", "deque", "namedtuple"],
  datetime: ["date", "datetime", "timedelta", "timezone"],
  decimal: ["Decimal"],
  functools: ["partial", "reduce"],
  pathlib: ["Path"],
  typing: ["Dict", "Iterable", "List", "Optional", "Tuple"],
};
const IN_DATETIME = /^(?:date|datetime|time|timedelta|timezone|UTC)$/;
/** A name that is called, subscripted, or followed by an attribute, which is the second group. */
const USE = /(?<![\w$.])([\w$]+)(?:[([]|\.(\w+))/g;

/**
 * The changes, with an import for each name that their code uses and its file lacks: one that exactly one other file
 * declares, or a common one of Python's. A model that writes one declaration has nowhere to put it. `tests` only
 * show how the project writes an import.
 */
export function withImports(
  changes: readonly Change[],
  files: readonly SourceFile[],
  tests: readonly SourceFile[] = [],
): Change[] {
  const lines = new Map<SourceFile, Set<string>>();
  for (const { target, code } of changes.filter(({ target }) => target.kind !== "file")) {
    const { file } = target;
    const plain = masked(file, code);
    const known = new Set([target.name.split(".").at(-1), ...boundIn(plain)]);
    for (const [, name = "", attribute] of plain.matchAll(USE)) {
      if (known.has(name) || namesIn(file).has(name)) continue;
      known.add(name);
      const line = importFor(name, file, files, tests, attribute);
      if (line) lines.set(file, (lines.get(file) ?? new Set<string>()).add(line));
    }
  }
  return [...changes, ...[...lines].map(([file, added]) => importsInto(file, [...added].join("\n")))];
}

/** The import that gives a file a name, if it is clear which. */
export function importFor(
  name: string,
  file: SourceFile,
  files: readonly SourceFile[],
  tests: readonly SourceFile[] = [],
  attribute = "",
): string | undefined {
  const [home, another] = files.filter(({ symbols }) => symbols.some((symbol) => symbol.name === name));
  if (home) return another ? undefined : importOf(name, home, file, [...files, ...tests]);
  return languageOf(file.path) === "python" ? standardImportOf(name, attribute) : undefined;
}

const namesByFile = new WeakMap<SourceFile, Set<string>>();

export function namesIn(file: SourceFile): Set<string> {
  const names = namesByFile.get(file) ?? new Set(masked(file, file.text).split(/[^\w$]+/));
  namesByFile.set(file, names);
  return names;
}

/** The names that some code most likely makes itself: those that it imports, and small ones that also stand alone. */
function boundIn(plain: string): string[] {
  const imported =
    plain
      .match(/\bimport .*/g)
      ?.join(" ")
      .split(/\W+/) ?? [];
  return [...imported, ...(plain.match(/(?<![\w$.]|: |-> )[a-z_$][\w$]*(?![\w$.([]|: \w+\()/g) ?? [])];
}

function standardImportOf(name: string, attribute = ""): string | undefined {
  // `datetime` is both a module and a class in it.
  const isModule = name === "datetime" ? IN_DATETIME.test(attribute) : attribute !== "";
  if (isModule && STANDARD_MODULES.test(name)) return `import ${name}`;
  const [module] = Object.entries(STANDARD_NAMES).find(([, names]) => names.includes(name)) ?? [];
  return module && `from ${module} import ${name}`;
}

function importOf(name: string, home: SourceFile, user: SourceFile, files: readonly SourceFile[]): string | undefined {
  if (languageOf(user.path) === "python") {
    const module = /^(?:src\/)?(.*?)(?:\/__init__)?\.py$/.exec(home.path)?.[1];
    return module && `from ${module.replaceAll("/", ".")} import ${name}`;
  }
  const isExported = home.symbols.some(
    (each) => each.name === name && /^export (?!default)/.test(home.text.slice(each.start, each.end)),
  );
  if (!isExported || !/^(?:import|export) /m.test(user.text)) return undefined;
  return importStatement(name, home.path, user, files);
}

function importsInto(file: SourceFile, lines: string): Change {
  const isPython = languageOf(file.path) === "python";
  const end = importsEnd(file);
  const gap = end > 0 ? "" : isPython ? "\n\n" : "\n";
  return { target: { kind: "addition", name: "imports", file, start: end, end }, code: lines + gap };
}
