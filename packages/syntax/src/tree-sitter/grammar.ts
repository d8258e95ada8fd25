import type { FoundNames } from "../outline.js";
import type { SymbolKind } from "../source.js";
import type { Node } from "./parse.js";

/** What a node declares. Without a `kind` it only lends its name to what is inside it, as Rust's `impl` does. */
export interface Declared {
  name: string | undefined;
  kind?: SymbolKind;
  /** Where the whole declaration starts and ends, when that is not the node itself. */
  first?: Node;
  last?: Node;
}

/** How to read one language's tree. The tables are keyed by node type. */
export interface Grammar {
  declarations: Record<string, (node: Node) => Declared | undefined>;
  imports: Record<string, (node: Node) => { specifier: string; names: string[] }[]>;
  strings: string[];
  names?: (root: Node) => FoundNames;
}

/** The usual case: a node with a `name` field that is its own whole declaration. */
export const named =
  (kind: SymbolKind) =>
  (node: Node): Declared => ({ name: node.childForFieldName("name")?.text, kind });
