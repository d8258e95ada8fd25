import { execFileSync } from "node:child_process";
import ts from "typescript";

const PYTHON = `
import ast, sys
tree = ast.parse(sys.stdin.buffer.read())
for node in ast.walk(tree):
    if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)) and ast.get_docstring(node):
        del node.body[0]
    for field in ("annotation", "returns"):
        if hasattr(node, field):
            setattr(node, field, None)
print(ast.dump(tree))
`;

/** A file's code without its comments, types and layout, or nothing if it does not parse. */
export function behaviourOf(path: string, text: string): string | undefined {
  if (path.endsWith(".py")) {
    try {
      return execFileSync("python3", ["-c", PYTHON], {
        input: text,
        encoding: "utf8",
        stdio: "pipe",
        maxBuffer: 1 << 26,
      });
    } catch {
      return undefined;
    }
  }
  const compilerOptions = { removeComments: true, target: ts.ScriptTarget.ESNext };
  const { outputText, diagnostics } = ts.transpileModule(text, {
    fileName: path,
    compilerOptions,
    reportDiagnostics: true,
  });
  return diagnostics?.length ? undefined : outputText.replace(/\s*\n\s*/g, " ");
}
