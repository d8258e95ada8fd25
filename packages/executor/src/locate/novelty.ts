// Tells a feature from a fault by what the tests ask of the code, and not by how the goal is worded.
import { currentEvidence } from "@cape-r/state-fabric";
import { lexerFor } from "@cape-r/syntax";
import { masked } from "../source/code.js";
import { type MissionView, readSource, readText } from "../source/files.js";
import type { TestExcerpt } from "./excerpts.js";
import { identifiersIn } from "./names.js";
import { lastPartOf } from "./places.js";
import type { Missing } from "./trace.js";

interface Known {
  goal: string;
  tests: readonly TestExcerpt[];
  originals: ReadonlyMap<string, string>;
}

/** A key of an object, or an argument given by name. */
const OPTION = /(?<=[{(,]\s*)[\p{L}_$][\p{L}\p{N}_$]{2,}(?=\s*:|=(?!=))/gu;

/**
 * Whether the code is to do something new. It is if nothing fails, if the tests lack a name at any step of the mission,
 * or if they pass an option or an argument that the code does not take.
 */
export async function asksForMore(
  mission: MissionView,
  clues: Known,
  writable: (path: string) => boolean,
): Promise<boolean> {
  if (currentEvidence(mission.state).every(({ outcome }) => outcome === "passed")) return true;
  const lacks = mission.state.evidence.some(({ missing = [], failures = [], places = [] }) => {
    // A name that the project's own code fails on is more often misspelt than missing.
    const inOwnCode = [...failures.flatMap(({ thrownAt }) => thrownAt ?? []), ...places].some(({ file }) =>
      writable(file),
    );
    return missing.some((each) => isWanted(each) && (!inOwnCode || each.kind === "parameter"));
  });
  return lacks || (await passesNewOption(mission, clues, writable)) || passesMoreArguments(mission, clues);
}

const BUILT_IN = [Array, String, Number, Promise, Map, Set, Date, RegExp, Function];
const PYTHON_BUILT_IN = /^(?:NoneType|str|bytes|int|float|bool|list|tuple|dict|set)$/;

/** Whether the project could supply what is missing. A value that lacks `map` or `trim` is just of the wrong type. */
export function isWanted({ kind, name = "", owner }: Missing): boolean {
  if (kind !== "member") return kind !== "command" && kind !== "package";
  return owner ? !PYTHON_BUILT_IN.test(owner) : BUILT_IN.every(({ prototype }) => !(name in prototype));
}

/** Whether a failing test passes an option that the goal speaks of, and the code that it imports did not. */
async function passesNewOption(
  mission: MissionView,
  { goal, tests, originals }: Known,
  writable: (path: string) => boolean,
): Promise<boolean> {
  const asked = identifiersIn(goal);
  for (const { path, code } of tests) {
    const options = masked({ path, lex: await lexerFor(path) }, code).match(OPTION) ?? [];
    const unknown = new Set(options.filter((name) => asked.has(name)));
    const sources = unknown.size > 0 ? (await mission.index.reach(path)).filter((each) => writable(each.path)) : [];
    for (const source of sources) {
      const text = originals.get(source.path) ?? readText(mission, source.path)?.text ?? "";
      for (const name of identifiersIn(text)) unknown.delete(name);
    }
    if (sources.length > 0 && unknown.size > 0) return true;
  }
  return false;
}

/** JavaScript, unlike the other languages, says nothing when a function is given more arguments than it takes. */
async function passesMoreArguments(mission: MissionView, { tests }: Known): Promise<boolean> {
  for (const { path, code } of tests.filter((test) => /\.[cm]?[jt]sx?$/.test(test.path))) {
    const calls = masked({ path, lex: await lexerFor(path) }, code);
    const used = new Map((await mission.index.references(path)).map((each) => [each.name, each.path]));
    for (const [name, home] of used) {
      const passed = mostArguments(calls, lastPartOf(name));
      const file = home && passed > 0 ? await readSource(mission, home) : undefined;
      const symbol = file?.symbols.find((each) => each.name === name && each.kind === "function");
      const body = file && symbol ? masked(file, file.text.slice(symbol.start, symbol.end)) : "";
      // A function that is cast is in brackets of its own.
      const parameters = /^[^(]*\((?:\s*(?:async\s*)?(?:function\b[^(]*)?\()?/.exec(body)?.[0];
      if (!parameters || /=>/.test(parameters) || /\.\.\.|\barguments\b/.test(body)) continue;
      // Each overload has a list of its own.
      if (passed > Math.max(argumentsAt(body, parameters.length), mostArguments(body, lastPartOf(name)))) return true;
    }
  }
  return false;
}

function mostArguments(code: string, name: string): number {
  const calls = [...code.matchAll(/([\w$]+)(?:<[^()]*>)?\(/g)].filter(([, callee]) => callee === name);
  return Math.max(0, ...calls.map(({ 0: call, index }) => argumentsAt(code, index + call.length)));
}

/** How many items a list has that begins at an offset, in code whose strings are blank. */
function argumentsAt(code: string, start: number): number {
  let [depth, commas, end] = [0, 0, start];
  for (; end < code.length && depth >= 0; end++) {
    const character = code[end] ?? "";
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    else if (character === "," && depth === 0) commas++;
  }
  const list = code.slice(start, end - 1);
  return list === "" ? 0 : commas + (/,\s*\n\s*$/.test(list) ? 0 : 1);
}
