import { ts } from "ts-morph";
import { supervised } from "../interrupt.js";
import { parseTimeoutMs } from "../timeout.js";

/** Parses one file. Gives `undefined` if the parser runs out of stack or time. */
export function parse(path: string, text: string): ts.SourceFile | undefined {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  // Only the extension decides how a file parses.
  const name = `/source${/(\.d)?\.\w+$/.exec(path.toLowerCase())?.[0] ?? ".ts"}`;
  const file = bounded(text, () => ts.createSourceFile(name, text, options, true));
  // The parser is one shared object, and only a parse that finishes clears what it noted about this text.
  if (!file) ts.createSourceFile(name, "", options);
  return file;
}

/** Runs the compiler over `text`. It backtracks exponentially on some input, and only `vm` can interrupt it. */
export function bounded<T>(text: string, work: () => T): T | undefined {
  try {
    return supervised(work, { timeout: parseTimeoutMs(text) });
  } catch (error) {
    const timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    if (timedOut || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Every node under `root`, in no set order. It does not recurse, since a long `a + b + ...` is a very deep tree. */
export function* descendants(root: ts.Node): Generator<ts.Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    ts.forEachChild(node, (child) => void pending.push(child));
  }
}
