import { positionsIn } from "../positions.js";
import type { SyntaxProblem } from "../source.js";
import { tooTangled } from "../timeout.js";
import { type GrammarName, type Node, present, withTree } from "./parse.js";

type Fault = [offset: number, message: string];

export async function treeSitterErrors(name: GrammarName, text: string): Promise<SyntaxProblem[]> {
  const faults = await withTree(name, text, (root) => [
    ...parseFaults(root),
    ...(name === "python" ? indentationFaults(root, text) : []),
  ]);
  if (!faults) return [tooTangled()];
  const position = positionsIn(text);
  return faults.map(([offset, message]) => ({ message, ...position(offset) }));
}

function parseFaults(root: Node): Fault[] {
  const faults: Fault[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const broken = present(node.children).filter((child) => child.hasError || child.isMissing);
    if (node.isMissing) faults.push([node.startIndex, `'${node.type}' expected.`]);
    else if (node.isError || broken.length === 0) faults.push([node.startIndex, "Invalid syntax."]);
    for (const child of broken) pending.push(child);
  }
  return faults;
}

/** The grammar accepts an empty body and statements out of line, which Python does not. */
function indentationFaults(root: Node, text: string): Fault[] {
  const faults: Fault[] = [];
  for (const block of [root, ...present(root.descendantsOfType("block"))]) {
    const statements = present(block.namedChildren).filter((node) => !node.isExtra && !node.isError);
    if (block !== root && statements.length === 0) faults.push([block.startIndex, "Expected an indented block."]);
    let expected = block === root ? "" : undefined;
    for (const { startIndex, startPosition } of statements) {
      const indent = text.slice(startIndex - startPosition.column, startIndex).replace(/^[\ufeff\f]/, "");
      if (/\S/.test(indent)) continue;
      expected ??= indent;
      if (indent !== expected) faults.push([startIndex, "The indentation does not match its block."]);
    }
  }
  return faults;
}
