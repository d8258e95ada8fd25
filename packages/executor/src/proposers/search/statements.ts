/** Lines that belong together, and the index of the first. */
export interface Statement {
  at: number;
  lines: string[];
}

/** What follows such a statement never runs. */
export const LEAVES = /^\s*(?:return|raise|throw|break|continue)\b/;
const GOES_ON = /^\s*(?:[)\]}]|(?:else|elif|except|catch|finally)\b)/;

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

/**
 * The statement that begins at a line. It goes on while lines are indented further, or at its own depth close a bracket
 * or open another branch. That needs no parser, and so holds for any language and for code that is only a fragment.
 */
export function statementAt(lines: readonly string[], at: number): Statement {
  const depth = indentOf(lines[at] ?? "").length;
  let end = at + 1;
  for (let next = end; next < lines.length; next++) {
    const line = lines[next] ?? "";
    if (!line.trim()) continue;
    const deeper = indentOf(line).length - depth;
    if (deeper < 0 || (deeper === 0 && !GOES_ON.test(line))) break;
    end = next + 1;
  }
  return { at, lines: lines.slice(at, end) };
}

export function beginsStatement(line: string): boolean {
  return line.trim() !== "" && !GOES_ON.test(line);
}

/** The outermost statements of some lines. */
export function statementsIn(lines: readonly string[]): Statement[] {
  const statements: Statement[] = [];
  for (let at = 0; at < lines.length; ) {
    const statement = beginsStatement(lines[at] ?? "") ? statementAt(lines, at) : undefined;
    if (statement) statements.push(statement);
    at += statement?.lines.length ?? 1;
  }
  return statements;
}
