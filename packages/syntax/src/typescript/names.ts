import { ts } from "ts-morph";
import type { FoundNames, FoundUse } from "../outline.js";
import type { NameBinding } from "../source.js";
import { descendants } from "./parse.js";

export function names(file: ts.SourceFile): FoundNames {
  const nodes = [...descendants(file)];
  const locals = new Map<ts.Node, Set<string>>();
  for (const variable of nodes.filter(isPlainVariable)) {
    const scope = ts.findAncestor(variable.parent, ts.isFunctionLike);
    if (scope) locals.set(scope, (locals.get(scope) ?? new Set<string>()).add(variable.name.text));
  }
  const isLocal = (node: ts.Identifier): boolean =>
    ts.findAncestor(node, (outer) => locals.get(outer)?.has(node.text) ?? false) !== undefined;

  const uses = nodes.filter(endsChain).map((last): FoundUse => {
    const members: string[] = [];
    let node = last;
    for (; ts.isPropertyAccessExpression(node); node = node.expression) members.push(node.name.text);
    const isThis = node.kind === ts.SyntaxKind.ThisKeyword;
    const first = ts.isIdentifier(node) && !isLocal(node) ? node.text : isThis ? "this" : "";
    return { chain: [first, ...members.reverse()], start: last.end - 1 };
  });
  return { uses: uses.filter(({ chain }) => chain.some(Boolean)), bindings: nodes.flatMap(bindingsIn) };
}

/** A variable or a parameter that holds neither a function of that name nor a module. */
function isPlainVariable(node: ts.Node): node is ts.Node & { name: ts.Identifier } {
  if (!ts.isVariableDeclaration(node) && !ts.isParameter(node) && !ts.isBindingElement(node)) return false;
  const value = ts.findAncestor(node, (each) => !ts.isBindingElement(each) && !ts.isObjectBindingPattern(each));
  const initializer = value && ts.isVariableDeclaration(value) ? value.initializer : undefined;
  return ts.isIdentifier(node.name) && !(initializer && (ts.isFunctionLike(initializer) || requiredBy(initializer)));
}

/** Whether a node is the whole of a name or of `a.b.c`, in code that runs. */
function endsChain(node: ts.Node): boolean {
  if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return false;
  const parent: ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node } = node.parent;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isPropertyAccessExpression(parent) || [parent.name, parent.propertyName, parent.label].includes(node))
    return false;
  return ts.isExpressionWithTypeArguments(parent) || !(ts.isTypeNode(parent) || ts.isQualifiedName(parent));
}

/** The module in `require("x")` or `await import("x")`, with the member in `require("x").y`. */
function requiredBy(value: ts.Node): Omit<NameBinding, "name"> | undefined {
  const original = ts.isPropertyAccessExpression(value) ? value.name.text : undefined;
  const call = ts.isPropertyAccessExpression(value) || ts.isAwaitExpression(value) ? value.expression : value;
  if (!ts.isCallExpression(call)) return undefined;
  const { expression: callee, arguments: [source] = [] } = call;
  const loads = callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === "require");
  return loads && source && ts.isStringLiteralLike(source) ? { specifier: source.text, original } : undefined;
}

function bindingsIn(node: ts.Node): NameBinding[] {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return moduleBindings(node);
  if (ts.isExportAssignment(node)) return aliasOf("default", node.expression);
  if (ts.isVariableDeclaration(node) && node.initializer) {
    const required = requiredBy(node.initializer);
    if (!required || ts.isArrayBindingPattern(node.name)) return [];
    if (ts.isIdentifier(node.name)) return [{ name: node.name.text, ...required }];
    return node.name.elements.map(({ name, propertyName = name }) => ({
      ...{ name: name.getText(), specifier: required.specifier },
      original: propertyName.getText(),
    }));
  }
  const isAssignment = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (!isAssignment || !ts.isPropertyAccessExpression(node.left)) return [];
  const [isExport, name = "default"] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(node.left.getText()) ?? [];
  if (!isExport) return [];
  if (name !== "default" || !ts.isObjectLiteralExpression(node.right)) return aliasOf(name, node.right);
  return node.right.properties.flatMap((each) =>
    ts.isPropertyAssignment(each) ? aliasOf(each.name.getText(), each.initializer) : [],
  );
}

function aliasOf(name: string, value: ts.Expression): NameBinding[] {
  const source = ts.isIdentifier(value) ? { original: value.text } : requiredBy(value);
  return source ? [{ name, ...source }] : [];
}

function moduleBindings(node: ts.ImportDeclaration | ts.ExportDeclaration): NameBinding[] {
  const specifier = (node.moduleSpecifier as ts.StringLiteral | undefined)?.text;
  const [main, clause] = ts.isImportDeclaration(node)
    ? [node.importClause?.name, node.importClause?.namedBindings]
    : [undefined, node.exportClause];
  const found: NameBinding[] = main ? [{ name: main.text, specifier, original: "default" }] : [];
  if (!clause) return ts.isExportDeclaration(node) ? [{ name: "*", specifier }] : found;
  if (!("elements" in clause)) return [...found, { name: clause.name.text, specifier }];
  const named = clause.elements.map(({ name, propertyName = name }) => ({
    ...{ name: name.text, specifier },
    original: propertyName.text,
  }));
  return [...found, ...named];
}
