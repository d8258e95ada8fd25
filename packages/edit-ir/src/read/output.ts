// A reply that quotes what a program printed often puts a name above the fence: the test that ran, or the log that it
// read. That is also how a whole file is sent.
import { isDocument } from "../file-kinds.js";
import { type Fence, isTerminal } from "./source.js";

const TELLS_OF_RUN =
  /\b(?:I (?:ran|get|got|see)|running|outputs?|print(?:s|ed)|logged|gives|gave|shows|says|reports|fail(?:s|ed|ing|ures?))\b/i;
const OFFERS_FILE =
  /\b(?:creat|add|writ|sav|updat|replac)(?:e|es|ed|ing)?\b|\b(?:new|fixed|corrected|full|complete)\b/i;
/** How a session, a test runner, a stack trace or a compiler starts a line. */
const PRINTED =
  /^\s*(?:\$ \S|[✓✔✗✘✖×●❯] |(?:not )?ok \d|(?:--- )?(?:PASS|FAIL|ERROR)(?:ED)?\b(?! ?=)|={3,} .* ={3,}$|Traceback \(|File ".*", line \d|at .*:\d+:\d+\)?$|[\w.]*(?:Error|Exception): |error(?:\[\w+\])?: |npm (?:ERR!|error) |\S+\.\w+:\d+(?::\d+)?: |(?:Tests?:? +)?\d+ (?:passed|failed|passing|failing)\b|Ran \d+ tests?)/;
// Output shows what it is in its first lines, or in the summary that ends it.
const LOOKED_AT = 10;

/** Whether a fence under a bare name may hold output, by the sentence that brings it in or by its own lines. */
export function mayBeOutput(path: string, fence: Fence, body: readonly string[], prose: readonly string[]): boolean {
  if (!(isTerminal(fence) || /^(?:|text|txt|plain|plaintext)$/.test(fence.language)) || isDocument(path)) return false;
  const sentence =
    prose
      .filter((line) => line.trim() !== "")
      .at(-2)
      ?.slice(-200)
      .split(/[.!?] +(?=\S)/)
      .at(-1) ?? "";
  if (OFFERS_FILE.test(sentence) || body[0]?.startsWith("#!")) return false;
  if (sentence.trimEnd().endsWith(":") && TELLS_OF_RUN.test(sentence)) return true;
  const lines = body.filter((line) => line.trim() !== "");
  const isPrinted = (line = ""): boolean => PRINTED.test(line.slice(0, 200));
  return isPrinted(lines[0]) || isPrinted(lines.at(-1)) || lines.slice(0, LOOKED_AT).filter(isPrinted).length > 2;
}
