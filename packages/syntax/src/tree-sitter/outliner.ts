import { languageOf } from "../language.js";
import type { FoundImport, FoundNames, FoundSymbol, Outliner } from "../outline.js";
import type { Span, SymbolKind } from "../source.js";
import { go } from "./go.js";
import type { Grammar } from "./grammar.js";
import { java } from "./java.js";
import { type GrammarName, type Node, present, withTree } from "./parse.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

const GRAMMARS: Record<GrammarName, Grammar> = { python, go, rust, java };

function parsed<T>(find: (root: Node, grammar: Grammar) => T[]): (path: string, text: string) => Promise<T[]> {
  return async (path, text) => {
    const name = languageOf(path) as GrammarName;
    return (await withTree(name, text, (root) => find(root, GRAMMARS[name]))) ?? [];
  };
}

function symbols(root: Node, { declarations }: Grammar): FoundSymbol[] {
  const found: FoundSymbol[] = [];
  const owners: { name: string; kind: SymbolKind | undefined; end: number }[] = [];
  for (const node of present(root.descendantsOfType(Object.keys(declarations)))) {
    while ((owners.at(-1)?.end ?? Infinity) <= node.startIndex) owners.pop();
    const owner = owners.at(-1);
    const declared = declarations[node.type]?.(node);
    const local = owner?.kind === "function" || owner?.kind === "method";
    if (!declared?.name || (local && declared.kind === "variable")) continue;

    const name = owner ? `${owner.name}.${declared.name}` : declared.name;
    const member = owner !== undefined && !local && owner.kind !== "namespace";
    const kind = member ? asMember(declared.kind) : declared.kind;
    owners.push({ name, kind, end: node.endIndex });
    const { first = node, last = node } = declared;
    // A trailing comment's node takes the CR of a CRLF with it.
    const end = last.endIndex - (last.type === "comment" && last.text.endsWith("\r") ? 1 : 0);
    if (kind) found.push({ name, kind, start: first.startIndex, end });
  }
  return found;
}

const asMember = (kind: SymbolKind | undefined): SymbolKind | undefined =>
  kind === "function" ? "method" : kind === "variable" ? "property" : kind;

function imports(root: Node, grammar: Grammar): FoundImport[] {
  return present(root.descendantsOfType(Object.keys(grammar.imports))).flatMap((node) =>
    (grammar.imports[node.type]?.(node) ?? []).map((found) => ({ ...found, start: node.startIndex })),
  );
}

function strings(root: Node, grammar: Grammar): Span[] {
  return present(root.descendantsOfType(grammar.strings)).map((node) => ({
    start: node.startIndex,
    end: node.endIndex,
  }));
}

/** The nodes whose children are statements, cases, members or entries, in all four grammars. */
const LISTS = `module source_file program block statement_list declaration_list class_body constructor_body switch_block
  match_block expression_case default_case dictionary list set tuple literal_value array_initializer`.split(/\s+/);

function statements(root: Node): Span[] {
  return present(root.descendantsOfType(LISTS))
    .flatMap((list) => present(list.namedChildren))
    .filter(({ type }) => !type.endsWith("comment") && type !== "statement_list")
    .map((node) => ({ start: node.startIndex, end: node.endIndex }));
}

/** Without a grammar's own account of scopes, every identifier is a use. */
function identifiers(root: Node): FoundNames {
  const nodes = present(root.descendantsOfType(["identifier", "type_identifier", "field_identifier"]));
  return { uses: nodes.map((node) => ({ chain: [node.text], start: node.startIndex })) };
}

const soundSymbols: Outliner["soundSymbols"] = (path, text, offset) => {
  const name = languageOf(path) as GrammarName;
  return withTree(name, text, (root) => {
    if (root.hasError) return undefined;
    return {
      found: symbols(root, GRAMMARS[name]),
      reach: (root.descendantForIndex(offset, offset + 1) ?? root).endIndex,
    };
  });
};

export const outliner: Outliner = {
  symbols: parsed(symbols),
  soundSymbols,
  imports: parsed(imports),
  strings: parsed(strings),
  statements: parsed(statements),
  names(path, text) {
    const name = languageOf(path) as GrammarName;
    return withTree(name, text, GRAMMARS[name].names ?? identifiers);
  },
};
