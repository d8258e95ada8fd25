import { Project, ts } from "ts-morph";
import { languageOf } from "../language.js";
import { positionsIn } from "../positions.js";
import type { Span } from "../source.js";
import { descendants, parse } from "../typescript/parse.js";
import { declarations } from "../typescript/symbols.js";
import { isComponent, partsOf, usesInMarkup } from "./component.js";
import { Modules } from "./modules.js";
import type { RenamePlan, RenameRequest } from "./rename.js";
import { propertiesIn, type Search, untracedIn } from "./untraced.js";

type Site = Span & { text: string };

/** The name by which the compiler knows a file. An import of `Tag.vue` finds `Tag.vue.ts`. */
const compiledName = (path: string): string => (isComponent(path) ? `/${path}.ts` : `/${path}`);

export function plan({ files, path, symbol, to }: RenameRequest): RenamePlan {
  const texts = new Map<string, string>();
  for (const [each, text] of files)
    texts.set(compiledName(each), isComponent(each) ? partsOf(each, text).script : text);
  const modules = new Modules(texts);
  const service = serviceOver(texts, modules);
  const program = service.getProgram() as ts.Program;
  const home = program.getSourceFile(`/${path}`);
  const declared = home ? declarations(home) : [];
  const target = declared.find(({ name, start }) => name === symbol.name && start === symbol.start);
  if (!home || !target?.identifier || !ts.isMemberName(target.identifier)) return { ok: false, cause: "no-name" };

  const { identifier, kind } = target;
  const isMember = kind === "method" || kind === "property" || ts.isPropertyAccessExpression(identifier.parent);
  if (!isName(to, isMember) || to.startsWith("#") !== identifier.text.startsWith("#")) {
    return { ok: false, cause: "bad-name" };
  }
  const sibling = symbol.name.slice(0, -identifier.text.length) + to;
  if (declared.some(({ name }) => name === sibling)) return { ok: false, cause: "taken", path };

  const search: Search = { checker: program.getTypeChecker(), modules, name: identifier.text, isMember };
  const { locations, stopsAtExport } = locationsOf(service, identifier);
  const isVisible = isMember || isSeenOutside(home, symbol.name, search);
  const sites = new Map<string, Site[]>();
  const unfollowed: { path: string; line: number }[] = [];
  for (const [each, text] of files) {
    const file = program.getSourceFile(compiledName(each));
    const found = locations.get(compiledName(each)) ?? [];
    if (!file || (found.length === 0 && !(isVisible && text.includes(search.name)))) continue;
    const known = new Set(found.map(({ textSpan }) => textSpan.start));
    const missed = propertiesIn(file, identifier, search).filter(({ textSpan }) => !known.has(textSpan.start));
    const inScript = sitesIn(file, [...found, ...missed], stopsAtExport, to, search);
    const inMarkup = inScript && (isComponent(each) ? followMarkup(each, text, file, inScript, to, search) : NO_MARKUP);
    if (!inScript || !inMarkup) return { ok: false, cause: "taken", path: each };

    const all = [...inScript, ...inMarkup.sites].sort((a, b) => a.start - b.start);
    if (all.length > 0) sites.set(each, all);
    const renamed = new Set(all.map(({ start }) => start));
    const untraced = (isVisible ? untracedIn(file, search) : []).map((node) => node.getStart(file));
    const position = positionsIn(text);
    const lines = [...untraced, ...inMarkup.untraced].filter((at) => !renamed.has(at)).map((at) => position(at).line);
    for (const line of new Set(lines.sort((a, b) => a - b))) unfollowed.push({ path: each, line });
  }
  return { ok: true, sites, ...(unfollowed.length > 0 && { unfollowed }) };
}

function locationsOf(
  service: ts.LanguageService,
  identifier: ts.Node,
): { locations: Map<string, ts.RenameLocation[]>; stopsAtExport: boolean } {
  const find = (providePrefixAndSuffixTextForRename: boolean): readonly ts.RenameLocation[] =>
    service.findRenameLocations(identifier.getSourceFile().fileName, identifier.getStart(), false, false, {
      providePrefixAndSuffixTextForRename,
    }) ?? [];
  // One search keeps `{ total }` meaning the same, but stops at `export { total }`; the other follows re-exports.
  const careful = find(true);
  const stopsAtExport = careful.some(({ suffixText }) => suffixText?.startsWith(" as "));
  const locations = new Map<string, ts.RenameLocation[]>();
  for (const location of stopsAtExport ? find(false) : careful) {
    if (!locations.get(location.fileName)?.push(location)) locations.set(location.fileName, [location]);
  }
  return { locations, stopsAtExport };
}

/** Whether other files can know a declaration by its name: an ES module shows only what it exports. */
function isSeenOutside(home: ts.SourceFile, name: string, { checker }: Search): boolean {
  const module = ts.isExternalModule(home) && checker.getSymbolAtLocation(home);
  return !module || checker.getExportsOfModule(module).some((each) => each.name === name.split(".")[0]);
}

/** What to write at each location in a file, or `undefined` if the new name means something else at one of them. */
function sitesIn(
  file: ts.SourceFile,
  locations: ts.RenameLocation[],
  spellsShorthands: boolean,
  to: string,
  { checker, name, isMember }: Search,
): Site[] | undefined {
  const nodes = identifiersIn(file);
  const sites: Site[] = [];
  for (const { textSpan, prefixText = "", suffixText = "" } of locations) {
    const node = nodes.get(textSpan.start);
    const isFree = node && !isMember && !(ts.isPropertyAccessExpression(node.parent) && node.parent.name === node);
    if (isFree && checker.resolveName(to, node, ts.SymbolFlags.All, false)) return undefined;
    const isShorthand = spellsShorthands && node && ts.isShorthandPropertyAssignment(node.parent);
    const text = isShorthand ? `${name}: ${to}` : prefixText + to + suffixText;
    sites.push({ start: textSpan.start, end: textSpan.start + textSpan.length, text });
  }
  return sites;
}

const NO_MARKUP: { sites: Site[]; untraced: number[] } = { sites: [], untraced: [] };

/** The uses in a component's markup, which has no types and may declare names. `undefined` if it has the new name. */
function followMarkup(
  path: string,
  text: string,
  script: ts.SourceFile,
  inScript: Site[],
  to: string,
  { checker, name, isMember }: Search,
): typeof NO_MARKUP | undefined {
  const { markup } = partsOf(path, text);
  const uses = usesInMarkup(markup, name);
  const own = uses.filter(({ as }) => as !== "member");
  const starts = (some: Span[]): typeof NO_MARKUP => ({ sites: [], untraced: some.map(({ start }) => start) });
  const members = uses.filter(({ as }) => as === "member" && (isMember || /\bimport \* as\b/.test(script.text)));
  // Without <script setup>, Vue's template sees the component's own members and none of its imports.
  const seesScript = !/\.html?$/i.test(path) && (!/\.vue$/i.test(path) || /<script\b[^>]{0,500}\bsetup\b/.test(text));
  const binding = checker.resolveName(name, script, ts.SymbolFlags.All, true)?.declarations?.[0];
  const at = binding && ts.getNameOfDeclaration(binding)?.getStart(script);
  if (isMember || !seesScript || !inScript.some(({ start }) => start === at)) {
    const isUndeclared = !isMember && !script.text.includes(name);
    return starts([...members, ...own.filter(({ end }) => isUndeclared && markup[end] === "(")]);
  }
  if (own.length > 0 && usesInMarkup(markup, to).some(({ as }) => as === "other")) return undefined;
  const unclear = own.filter(({ as }) => as === "other");
  if (unclear.length > 0) return starts([...members, ...unclear]);
  return { ...starts(members), sites: own.map(({ start, end }) => ({ start, end, text: to })) };
}

function serviceOver(files: ReadonlyMap<string, string>, modules: Modules): ts.LanguageService {
  const project = new Project({
    useInMemoryFileSystem: true,
    resolutionHost: () => ({
      resolveModuleNames: (names, importer) => names.map((name) => modules.resolve(name, importer)),
    }),
    compilerOptions: {
      allowJs: true,
      jsx: ts.JsxEmit.Preserve,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      target: ts.ScriptTarget.Latest,
      // Enough to follow a member through arrays, maps and promises, without the DOM's thousands of global names.
      lib: ["lib.es2022.d.ts"],
    },
  });
  for (const [path, text] of files) if (languageOf(path)?.endsWith("script")) project.createSourceFile(path, text);
  return project.getLanguageService().compilerObject;
}

function identifiersIn(file: ts.SourceFile): Map<number, ts.Node> {
  const found = new Map<number, ts.Node>();
  for (const node of descendants(file)) if (ts.isIdentifier(node)) found.set(node.getStart(file), node);
  return found;
}

/** A member may be called `delete`; a variable may not. */
function isName(name: string, member: boolean): boolean {
  if (!/^#?[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name)) return false;
  const statement = parse("name.ts", `(${name})`)?.statements[0];
  const value = statement && ts.isExpressionStatement(statement) ? statement.expression : undefined;
  const inner = value && ts.isParenthesizedExpression(value) ? value.expression : undefined;
  return member || (inner !== undefined && ts.isIdentifier(inner) && inner.text === name);
}
