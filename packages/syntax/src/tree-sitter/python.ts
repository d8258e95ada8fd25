import type { SymbolKind } from "../source.js";
import type { Declared, Grammar } from "./grammar.js";
import { fieldText, type Node, present } from "./parse.js";
import { pythonNames } from "./python-names.js";

const definition =
  (kind: SymbolKind) =>
  (node: Node): Declared => ({
    name: fieldText(node, "name"),
    kind,
    first: node.parent?.type === "decorated_definition" ? node.parent : node,
    last: lastCode(node),
  });

/** A block swallows the comments after its last statement, which often introduce the next definition. */
function lastCode(definition: Node): Node {
  let node = definition;
  for (let last = node.lastChild; last; last = node.lastChild) {
    while (last?.type === "comment" && last.startPosition.column <= definition.startPosition.column) {
      last = last.previousSibling;
    }
    if (!last) break;
    node = last;
  }
  return node;
}

const importedNames = (node: Node): string[] =>
  present(node.childrenForFieldName("name")).map((name) => fieldText(name, "name") ?? name.text);

export const python: Grammar = {
  declarations: {
    function_definition: definition("function"),
    class_definition: definition("class"),
    type_alias_statement: (node) => ({ name: /^\w+/.exec(fieldText(node, "left") ?? "")?.[0], kind: "type" }),
    expression_statement: (node) => {
      const target = node.firstChild?.type === "assignment" ? node.firstChild.childForFieldName("left") : null;
      return target?.type === "identifier" ? { name: target.text, kind: "variable" } : undefined;
    },
  },
  imports: {
    import_statement: (node) => importedNames(node).map((specifier) => ({ specifier, names: [] })),
    import_from_statement: (node) => [{ specifier: fieldText(node, "module_name") ?? "", names: importedNames(node) }],
  },
  strings: ["string"],
  names: pythonNames,
};
