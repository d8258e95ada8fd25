/** A stretch of text, as string offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** What a symbol declares. A struct or record is a `class`, a trait an `interface`, a module a `namespace`. */
export type SymbolKind =
  "function" | "method" | "class" | "interface" | "type" | "enum" | "namespace" | "variable" | "property";

/** A declaration. Its span holds its modifiers and decorators, and leaves out the comments above it. */
export interface SourceSymbol extends Span {
  /** The full name, with dots in every language: `Cart.total`. */
  name: string;
  kind: SymbolKind;
  /** The line that the span starts on, from 1. */
  line: number;
}

/** One module that a file imports or re-exports from. */
export interface SourceImport {
  /** As written: `./cart.js`, `..models`, `net/http`, `crate::cart`, `java.util`. */
  specifier: string;
  /** What is taken from it, by the names it has there. Empty when the module is taken whole. */
  names: string[];
  line: number;
}

/** A syntax error. Lines and columns count from 1. */
export interface SyntaxProblem {
  message: string;
  line: number;
  column: number;
}

/** The errors in a text, and the parser that judged it. */
export interface SyntaxReport {
  errors: SyntaxProblem[];
  parser: "typescript" | "json" | "jsonc" | "yaml" | "toml" | "python3" | "gofmt" | "tree-sitter";
}

/** A name that code uses, with the members that it takes from it: `cart.total` is `["cart", "total"]`. */
export interface NameUse {
  /** The first is empty for a local variable, a parameter, or any value with no name. */
  chain: string[];
  line: number;
}

/** A name that an import or an export gives to something. */
export interface NameBinding {
  /** `*` stands for all the names of a module. */
  name: string;
  /** The module that it comes from, if not this one. */
  specifier?: string;
  /** What it is called there. Absent for the module itself. */
  original?: string;
}

/** The names in a file's code, apart from those that it declares. */
export interface SourceNames {
  uses: NameUse[];
  /** Absent for a language in which a name needs no import of its own. */
  bindings?: NameBinding[];
}
