// What the variables hold at a fix's place when the first failing test comes by, found by writing a probe in there.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { currentEvidence } from "@cape-r/state-fabric";
import { addedSyntaxErrors, languageOf } from "@cape-r/syntax";
import { createValidator } from "@cape-r/validator";
import { codeOf } from "../../packages/executor/src/locate/target.js";
import { masked } from "../../packages/executor/src/source/code.js";
import { lineAt, linesOf, type MissionView } from "../../packages/executor/src/source/files.js";
import { temporaryFolder } from "../model/ours.js";
import type { Site } from "./site.js";

const MOST = { names: 6, characters: 60 };
/** A probe cannot stand in the middle of a statement, so it may move up by so many lines. */
const REACH = 6;
const log = join(temporaryFolder(), "values.jsonl");

/** Lines such as `count = 3`, from the last time that the test got there. */
export async function valuesAt(mission: MissionView, site: Site): Promise<string[]> {
  const { file } = site.target;
  const [text, before] = [await probed(site), mission.read(file.path)];
  const [{ criterion = "", failures = [] } = {}] = currentEvidence(mission.state);
  if (!text || !before) return [];
  rmSync(log, { force: true });
  // A probe in the sandbox could not write its log. No model's code is run here.
  process.env.CAPE_ISOLATION = "copy";
  const validator = createValidator({ root: mission.root, contract: mission.state.contract });
  const over = [{ path: file.path, before, after: { ...before, bytes: Buffer.from(text) } }];
  await validator.coverageByTest(criterion, { only: failures.slice(0, 1), over }).finally(() => validator.dispose());
  const last = existsSync(log) ? readFileSync(log, "utf8").trimEnd().split("\n").at(-1) : undefined;
  return (JSON.parse(last ?? "[]") as string[]).slice(0, MOST.names).map((line) => line.slice(0, MOST.characters));
}

async function probed({ target, offset }: Site): Promise<string | undefined> {
  const { file } = target;
  const words = [...masked(file, codeOf(target)).matchAll(/(?<![\w$.#])[A-Za-z_$][\w$]*(?![\w$(])/g)];
  const away = ({ index }: RegExpExecArray): number => Math.abs(target.start + index - offset);
  const names = JSON.stringify([...new Set(words.sort((a, b) => away(a) - away(b)).map(([name]) => name))]);
  const probe = languageOf(file.path) === "python" ? inPython(names) : inJavaScript(names);
  const lines = linesOf(file);
  const line = lineAt(file, offset) - 1;
  for (let at = line; at > Math.max(0, line - REACH); at--) {
    const text = lines.toSpliced(at, 0, /^\s*/.exec(lines[at] ?? "")?.[0] + probe).join("\n");
    if (!(await addedSyntaxErrors(file.path, file.text, text))?.errors.length) return text;
  }
  return undefined;
}

function inPython(names: string): string {
  const lines = `[n + " = " + __import__("reprlib").repr(own[n]) for n in ${names} if n in own]`;
  return `(lambda own: print(__import__("json").dumps(${lines}), file=open(${JSON.stringify(log)}, "a"), flush=True))(locals())`;
}

function inJavaScript(names: string): string {
  const show = `process.getBuiltinModule("util").inspect(_value, { depth: 1, breakLength: Infinity })`;
  const isData = `_value !== globalThis[_name] && typeof _value !== "function"`;
  const line = `try { const _value = eval(_name); return ${isData} ? _name + " = " + ${show} : [] } catch { return [] }`;
  const lines = `JSON.stringify(${names}.flatMap((_name) => { ${line} }))`;
  return `;process.getBuiltinModule("fs").appendFileSync(${JSON.stringify(log)}, ${lines} + "\\n");`;
}
