import { ts } from "ts-morph";
import type { Trees } from "../compiler/trees.js";
import { type Break, broken, distinct, type Flow, under } from "./breaks.js";
import { TooComplex, TypeComparer } from "./compare.js";
import { declaresTheSame } from "./declarations.js";
import { typeParameterBreaks } from "./generics.js";
import { exportedValue, moduleOf } from "./internals.js";
import { alternativesOf, has, resolved } from "./kinds.js";
import { memberBreaks } from "./members.js";
import { AFTER, compileBoth } from "./program.js";

const { SymbolFlags } = ts;

/** Compares what the module at `file` exports in the two trees. Messages call it `entry`. */
export function exportBreaks(trees: Trees, file: string, entry: string): string[] {
  const { program, before, after } = compileBoth(trees, file);
  const comparer = new TypeComparer(program);
  const [was, now] = [before, after].map((source) => source && moduleOf(comparer.checker, source));
  if (!was) return [`${entry} has no exports that the compiler can see. Point keepsApi at a module or its .d.ts file.`];
  if (!now) return [`${entry} no longer exports anything. Restore its exports.`];
  if (declaresTheSame(program, trees.changed)) return [];
  try {
    const values = valueBreaks(comparer, was, now);
    const used = { in: new Set(comparer.met.in), out: new Set(comparer.met.out) };
    const types = typeBreaks(comparer, was, now, used, new Set());
    const lines = new Map<string, string>();
    // A class or an enum is both a value and a type, and one line about it is enough.
    for (const { path, cause } of distinct([...values, ...types])) {
      const subject = path.startsWith(".") ? path.slice(1) : `The module${path}`;
      if (!lines.has(subject)) lines.set(subject, `${entry}: ${subject} ${cause()}`);
    }
    return [...lines.values()].map((line) => line.replaceAll(AFTER, "").replaceAll(`${trees.root}/`, ""));
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    return [`The types of ${entry} are too complex to compare. Use a run criterion that compiles its callers.`];
  }
}

function valueBreaks(comparer: TypeComparer, before: ts.Symbol, after: ts.Symbol): readonly Break[] {
  const { checker } = comparer;
  const [was, now] = [before, after].map((module) => checker.getTypeOfSymbol(exportedValue(checker, module))) as [
    ts.Type,
    ts.Type,
  ];
  const objects = [was, now].every((type) => has(type, ts.TypeFlags.Object));
  return objects
    ? memberBreaks(comparer, was, now, "out")
    : comparer.compare(checker.getBaseTypeOfLiteralType(was), now, "out");
}

type Uses = TypeComparer["met"];

function typeBreaks(
  comparer: TypeComparer,
  before: ts.Symbol,
  after: ts.Symbol,
  used: Uses,
  seen: Set<ts.Symbol>,
): Break[] {
  const { checker } = comparer;
  if (seen.has(before)) return [];
  seen.add(before);
  const exported = new Map(checker.getExportsOfModule(after).map((symbol) => [symbol.name, resolved(checker, symbol)]));
  return checker.getExportsOfModule(before).flatMap((symbol) => {
    const [was, now] = [resolved(checker, symbol), exported.get(symbol.name)];
    if (was === now || checker.isUnknownSymbol(was) || !(was.flags & (SymbolFlags.Type | SymbolFlags.Module)))
      return [];
    const step = `.${symbol.name}`;
    if (!now || checker.isUnknownSymbol(now)) {
      // A missing value is reported by the comparison of values, which knows the several ways to export in CommonJS.
      return was.flags & SymbolFlags.Value && symbol.valueDeclaration && !now
        ? []
        : under(step, broken("is no longer exported. Restore it."));
    }
    const inner = was.flags & SymbolFlags.Module ? typeBreaks(comparer, was, now, used, seen) : [];
    if (!(was.flags & SymbolFlags.Type)) return under(step, inner);
    if (!(now.flags & SymbolFlags.Type))
      return under(step, broken("is no longer a type. Export a type of that name again."));
    return under(step, [...declaredBreaks(comparer, was, now, used), ...inner]);
  });
}

/**
 * A type is held to the ways in which the exported values use it: a result may gain a field, and an option may accept
 * more. One that no value uses could be put to any use, so it is held to both.
 */
function declaredBreaks(comparer: TypeComparer, before: ts.Symbol, after: ts.Symbol, used: Uses): readonly Break[] {
  const { checker } = comparer;
  const [oldTypes, newTypes] = [typeParametersOf(checker, before), typeParametersOf(checker, after)];
  for (const added of newTypes.slice(oldTypes.length)) comparer.bind(added, added.getDefault() ?? checker.getAnyType());
  const generics = typeParameterBreaks(comparer, oldTypes, newTypes, false);
  if (generics.length > 0) return generics;

  const [was, now] = [checker.getDeclaredTypeOfSymbol(before), checker.getDeclaredTypeOfSymbol(after)];
  const both: Flow[] = ["out", "in"];
  const flows = both.filter(
    (flow) => used[flow].has(before) || alternativesOf(was).every((type) => used[flow].has(type)),
  );
  return (flows.length > 0 ? flows : both).flatMap((flow) => comparer.compare(was, now, flow));
}

function typeParametersOf(checker: ts.TypeChecker, symbol: ts.Symbol): ts.Type[] {
  const declaration = symbol.declarations?.find(
    (each) =>
      ts.isClassLike(each) ||
      ts.isInterfaceDeclaration(each) ||
      ts.isTypeAliasDeclaration(each) ||
      ts.isJSDocTypedefTag(each),
  );
  const parameters = declaration
    ? ts.getEffectiveTypeParameterDeclarations(declaration as ts.DeclarationWithTypeParameters)
    : [];
  return parameters.map((parameter) => checker.getTypeAtLocation(parameter));
}
