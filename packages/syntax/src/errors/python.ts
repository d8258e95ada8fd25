import type { SyntaxProblem } from "../source.js";
import { batched } from "./batch.js";
import { runProgram } from "./program.js";

// Compiles each text and runs none of it. Python stops at its first error, and an old error must not hide a new one,
// so the script takes up again at the next definition, under one "if 1:" for each block that encloses it.
const SCRIPT = String.raw`
import _ast, json, re, sys
resumes = re.compile(r"[ \t]*(@|(async +)?def |class )|(?!(else|elif|except|finally)\b)[A-Za-z_]").match
def errors_in(source):
    lines = re.split(r"\r\n|\r|\n", source)
    errors, start, lead = [], 0, []
    while start is not None and len(errors) < 50:
        try:
            compile("\n".join(lead + lines[start:]), "<text>", "exec", _ast.PyCF_ONLY_AST if start else 0, True)
            break
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = start + max((getattr(error, "lineno", 1) or 1) - len(lead), 1)
            message = getattr(error, "msg", None) or str(error) or "the code is nested too deeply"
            if start:
                message = re.sub(r"(?<=line )\d+", lambda n: str(int(n.group()) + start - len(lead)), message)
            errors.append({"message": message, "line": line, "column": max(getattr(error, "offset", 1) or 1, 1)})
            if "triple-quoted" in message or not isinstance(error, SyntaxError):
                break
        start = next((i for i in range(line, len(lines)) if resumes(lines[i])), None)
        indents = []
        for text in lines[start::-1] if start else []:
            indent = text[: len(text) - len(text.lstrip())]
            if re.match(r"\s*[\w@]", text) and (not indents or len(indent) < len(indents[-1])):
                indents.append(indent)
        lead = [indent + "if 1:" for indent in indents[:0:-1]]
    return errors
read = sys.stdin.buffer
found = [errors_in(read.read(int(size)).decode("utf-8")) for size in iter(read.readline, b"")]
print(json.dumps({"executable": sys.executable, "minor": sys.version_info[1], "found": found}))
`;

/** A line that needs this minor version of Python 3. A project's own is often newer than the system's. */
const NEWER_SYNTAX: [minor: number, line: RegExp][] = [
  [10, /^match\b.*:$/],
  [11, /^except ?\*/],
  [12, /^type \w+ ?[=[]|^(?:async )?(?:def|class) \w+\[/],
  // An f-string whose field has the string's own quote, a backslash or a line break.
  [12, /\b(?:r?f|fr)(["'])(?:(?!\1).){0,500}\{(?:[^{}]{0,500}(?:\1.{0,500}\1|\\)|\s*$)/i],
];

// A version manager's shim takes several times longer to start than the interpreter that it finds.
let known: { path: string | undefined; executable: string } | undefined;

type Answer = SyntaxProblem[] | undefined;

/** What the installed `python3` says, or `undefined` if there is none that works or it is too old for the text. */
export const pythonErrors = batched(async (texts, signal): Promise<Answer[]> => {
  const together = await ask(texts, signal);
  // Where Python works, one text has crashed it, and that must not cost the others their judge.
  if (together || texts.length === 1 || !(await ask([], signal))) return together ?? [];
  const answers: Answer[] = [];
  for (const text of texts) answers.push((await ask([text], signal))?.[0]);
  return answers;
});

async function ask(texts: string[], signal: AbortSignal | undefined): Promise<Answer[] | undefined> {
  const path = process.env.PATH;
  const executable = (known?.path === path && known?.executable) || "python3";
  const input = texts.map((text) => `${Buffer.byteLength(text)}\n${text}`).join("");
  const output = await runProgram(executable, ["-I", "-S", "-W", "ignore", "-c", SCRIPT], input, signal);
  if (output?.status !== 0 || !output.stdout.startsWith("{")) return undefined;
  const answer = JSON.parse(output.stdout) as { executable: string; minor: number; found: SyntaxProblem[][] };
  known = { path, executable: answer.executable };
  return answer.found.map((errors, index) => {
    const lines = errors.length > 0 ? (texts[index] as string).split(/\r\n?|\n/) : [];
    const isNewer = ({ line }: SyntaxProblem): boolean =>
      NEWER_SYNTAX.some(([minor, syntax]) => minor > answer.minor && syntax.test(lines[line - 1]?.trim() ?? ""));
    return errors.some(isNewer) ? undefined : errors;
  });
}
