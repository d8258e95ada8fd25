// The compiler finds the uses that it can prove. These are the ones that it leaves: missed, or beyond proof either way.
import { ts } from "ts-morph";
import { descendants } from "../typescript/parse.js";
import type { Modules } from "./modules.js";

export interface Search {
  checker: ts.TypeChecker;
  modules: Modules;
  name: string;
  isMember: boolean;
}

/** The identifiers of a file that have the name, and that the compiler can trace to no declaration. */
export function untracedIn(file: ts.SourceFile, search: Search): ts.Node[] {
  const nodes = [...descendants(file)];
  const hasLostImport = nodes.some((node) => isLost(node, file, search));
  return nodes.filter((node) => {
    if (!isNamed(node, search.name)) return false;
    const owner = ownerOf(node);
    if (!owner) return !search.isMember && isUnbound(node, search);
    const type = search.checker.getTypeAtLocation(owner);
    if (!(type.flags & ts.TypeFlags.Any)) return false;
    // A type that is named and not found is a library's, such as the DOM's, unless an import has been lost.
    const isUntyped = type === search.checker.getAnyType();
    return hasLostImport || (search.isMember && isUntyped && !isFromOutside(owner, search));
  });
}

/** Properties that are traced to `declared`. The compiler's own search misses some, as of an ES module that is required. */
export function propertiesIn(file: ts.SourceFile, declared: ts.Node, { checker, name }: Search): ts.RenameLocation[] {
  return [...descendants(file)].flatMap((node) => {
    const owner = isNamed(node, name) && ownerOf(node);
    const property = owner ? checker.getTypeAtLocation(owner).getProperty(name) : undefined;
    // `export { total }` takes the new name, and `module.exports = { total }` keeps the old.
    const symbol = property?.declarations?.some(ts.isExportSpecifier) ? checker.getAliasedSymbol(property) : property;
    if (!symbol?.declarations?.includes(declared.parent as ts.Declaration)) return [];
    const textSpan = { start: node.getStart(file) + Number(ts.isStringLiteralLike(node)), length: name.length };
    const isShorthand = ts.isBindingElement(node.parent) && !node.parent.propertyName;
    return { fileName: file.fileName, textSpan, ...(isShorthand && { suffixText: `: ${name}` }) };
  });
}

const isNamed = (node: ts.Node, name: string): boolean =>
  (ts.isIdentifier(node) || ts.isStringLiteralLike(node)) && node.text === name;

/** What a name is a property of, if it is one. */
function ownerOf(node: ts.Node): ts.Node | undefined {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) return parent.expression;
  if (ts.isElementAccessExpression(parent) && ts.isStringLiteralLike(node)) return parent.expression;
  if (ts.isQualifiedName(parent) && parent.right === node) return parent.left;
  const isKey = ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node;
  return isKey && ts.isObjectBindingPattern(parent.parent) ? parent.parent : undefined;
}

/** Whether a name is imported from a module that does not have it, or is used with no import, as Nuxt allows. */
function isUnbound(node: ts.Node, { checker, modules, name }: Search): boolean {
  const { parent } = node;
  if (ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent)) {
    const from = specifierAround(parent);
    if (from === undefined || (parent.propertyName ?? parent.name) !== node || modules.isExternal(from)) return false;
    const alias = checker.getSymbolAtLocation(parent.name);
    return !(alias && checker.getImmediateAliasedSymbol(alias)?.declarations);
  }
  const isUse = ts.isIdentifier(node) && (ts.isCallOrNewExpression(parent) || ts.isPropertyAccessExpression(parent));
  return isUse && !(name in globalThis) && !checker.resolveName(name, node, ts.SymbolFlags.All, false);
}

function specifierAround(node: ts.Node): string | undefined {
  const statement = ts.findAncestor(node, (at) => ts.isImportDeclaration(at) || ts.isExportDeclaration(at));
  const specifier = (statement as ts.ExportDeclaration | undefined)?.moduleSpecifier;
  return specifier && ts.isStringLiteral(specifier) ? specifier.text : undefined;
}

/** Whether a node names a script to import that is neither among the files nor surely from elsewhere. */
function isLost(node: ts.Node, file: ts.SourceFile, { modules }: Search): boolean {
  if (!ts.isStringLiteralLike(node)) return false;
  const { parent, text } = node;
  const isCalled = ts.isCallExpression(parent) && /^(?:require|import)$/.test(parent.expression.getText(file));
  if (!(isCalled || ts.isImportDeclaration(parent) || ts.isExternalModuleReference(parent))) return false;
  const isAsset = /\.(?:s?css|less|json|svg|png|jpe?g|wasm)$|\?/.test(text);
  return !isAsset && !modules.isExternal(text) && !modules.resolve(text, file.fileName);
}

/** Whether a value is a global, or is made by what an installed package exports. */
function isFromOutside(owner: ts.Node, { checker, modules }: Search): boolean {
  let root = owner;
  while (ts.isPropertyAccessExpression(root) || ts.isCallOrNewExpression(root)) root = root.expression;
  if (!ts.isIdentifier(root)) return false;
  const declaration = checker.getSymbolAtLocation(root)?.declarations?.[0];
  const from = declaration && specifierAround(declaration);
  return !declaration || (from !== undefined && modules.isExternal(from));
}
