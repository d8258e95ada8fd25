import type { FoundNames, FoundUse } from "../outline.js";
import type { NameBinding } from "../source.js";
import { fieldText, type Node, present } from "./parse.js";

const SCOPES = ["function_definition", "lambda"];
const IMPORTS = ["import_statement", "import_from_statement"];
/** The field of each node that gives values to names. */
const ASSIGNED: Record<string, string> = {
  assignment: "left",
  for_statement: "left",
  for_in_clause: "left",
  as_pattern: "alias",
  named_expression: "name",
};

export function pythonNames(root: Node): FoundNames {
  const uses: FoundUse[] = [];
  const bindings: NameBinding[] = [];
  const pending: [Node, ReadonlySet<string>][] = [[root, new Set()]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, outer] = next;
    const { type } = node;
    if (IMPORTS.includes(type)) bindings.push(...bindingsIn(node));
    else if (type === "identifier" || type === "attribute") {
      const members: string[] = [];
      let first: Node | null = node;
      for (; first?.type === "attribute"; first = first.childForFieldName("object"))
        members.unshift(fieldText(first, "attribute") ?? "");
      const name = first?.type === "identifier" ? first.text : "";
      const chain = [/^(?:self|cls)$/.test(name) ? "this" : outer.has(name) ? "" : name, ...members];
      if (chain.some(Boolean)) uses.push({ chain, start: node.endIndex - 1 });
      if (first && !name) pending.push([first, outer]);
    } else if (type !== "type") {
      const locals = SCOPES.includes(type) ? new Set([...outer, ...localsOf(node)]) : outer;
      const declared = node.childForFieldName(node.type === "assignment" ? "left" : "name");
      for (const child of present(node.namedChildren))
        if (child.id !== declared?.id || child.type !== "identifier") pending.push([child, locals]);
    }
  }
  return { uses, bindings };
}

/** A function's parameters, and the names that it assigns to unless it calls them global. */
function localsOf(scope: Node): string[] {
  const parameters = present(scope.childForFieldName("parameters")?.namedChildren ?? []);
  const targets = present(scope.descendantsOfType(Object.keys(ASSIGNED))).map(
    (node) => fieldText(node, ASSIGNED[node.type] ?? "") ?? "",
  );
  const shared = present(scope.descendantsOfType("global_statement")).flatMap(({ text }) => text.split(/[\s,]+/));
  return [
    ...parameters.map(({ text }) => /[^*\s:=]+/.exec(text)?.[0] ?? ""),
    // `a.b = 1` and `a[b] = 1` leave `a` as it was.
    ...targets.flatMap((text) => text.split(/[\s,()*]+/)).filter((name) => !/[.[\]]/.test(name)),
  ].filter((name) => name && !shared.includes(name));
}

function bindingsIn(node: Node): NameBinding[] {
  const specifier = fieldText(node, "module_name");
  if (node.lastNamedChild?.type === "wildcard_import") return [{ name: "*", specifier }];
  return present(node.childrenForFieldName("name")).map((each) => {
    const [original, alias] = [fieldText(each, "name") ?? each.text, fieldText(each, "alias")];
    if (specifier !== undefined) return { name: alias ?? original, specifier, original };
    // `import a.b` binds `a`.
    const [head = ""] = original.split(".");
    return alias ? { name: alias, specifier: original } : { name: head, specifier: head };
  });
}
