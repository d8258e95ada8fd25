import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";
import { parsing } from "../interrupt.js";
import { parseTimeoutMs } from "../timeout.js";

export type Node = TreeSitter.Node;
export type GrammarName = "python" | "go" | "rust" | "java";

const require = createRequire(import.meta.url);
const parsers = new Map<GrammarName, Promise<TreeSitter.Parser>>();
// Grammars link into one WebAssembly instance, so they load one after another.
let loading: Promise<unknown> | undefined;

export function parserFor(name: GrammarName): Promise<TreeSitter.Parser> {
  const known = parsers.get(name);
  if (known) return known;
  const { Parser, Language } = require("@vscode/tree-sitter-wasm") as typeof TreeSitter;
  const parser = (loading ?? Parser.init()).then(async () => {
    const grammar = await Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`));
    return new Parser().setLanguage(grammar);
  });
  loading = parser;
  parsers.set(name, parser);
  return parser;
}

/** Lends the tree of `text` to `read`, and frees it afterwards. Gives `undefined` if the parser runs out of time. */
export async function withTree<T>(name: GrammarName, text: string, read: (root: Node) => T): Promise<T | undefined> {
  const parser = await parserFor(name);
  return parsing(text, () => readTree(parser, text, read));
}

/** The same, with a parser that is loaded. */
export function readTree<T>(parser: TreeSitter.Parser, text: string, read: (root: Node) => T): T | undefined {
  const deadline = performance.now() + parseTimeoutMs(text);
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    // Otherwise the next parse would take this one up again.
    parser.reset();
    return undefined;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

export const present = (nodes: (Node | null)[]): Node[] => nodes.filter((node) => node !== null);

export const fieldText = (node: Node, field: string): string | undefined => node.childForFieldName(field)?.text;
