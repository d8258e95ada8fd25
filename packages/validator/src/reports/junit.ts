import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { panicsIn } from "./cargo.js";
import { describeExpectation } from "./expect.js";
import { type Fault, failureOf, placeAt } from "./failure.js";
import { framesIn, readError } from "./javascript.js";
import { isJvmTrace, readJvmTrace } from "./jvm.js";
import { cleanLines, dedent, until } from "./lines.js";
import type { FindFile } from "./paths.js";
import { readProse } from "./prose.js";
import { readPytestFault } from "./pytest.js";
import type { Failure, TestResult } from "./runner.js";
import { readVitestFault } from "./vitest.js";

/** What runners call a failure of a whole class or file. No test has such a name once it is mended. */
const NO_TEST = /^(?:|initializationError|classMethod|executionError|failed to execute tests|\[\w+ failed\])$/;
/** Colours, as the runners escape them. */
const COLOURS = /(?:\p{Cc}(?<![\t\n\r])|&(?:amp;?)?#(?:27|x1b);|#x1b)\[[\d;]*m/giu;
/** XML allows none of these, and runners write them all the same. */
const CONTROLS = /[^\P{Cc}\t\n\r]|&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?:[0-8bcef]|1[\da-f]));/giu;

/** A report file that a run wrote. */
export interface ReportFile {
  /** From the root. */
  readonly path: string;
  readonly text: string;
}

/** What it takes to read a report as the user's tree would have it. */
export interface Surroundings {
  readonly root?: string;
  readonly find?: FindFile;
  /** Blanks what must not be shown. It gets text once that is out of its XML escapes. */
  readonly redact?: (text: string) => string;
}

/** The tests of one JUnit XML file. It throws if the file is not XML, or is some other kind. */
export function readJunit(file: ReportFile, around: Surroundings): { results: TestResult[]; failures: Failure[] } {
  const { redact = (text) => text } = around;
  const xml = file.text.replace(COLOURS, "").replace(CONTROLS, "");
  const top = parseXml(xml.trim(), { ignoreUndefinedEntities: true }).root;
  if (!top?.name.startsWith("testsuite")) throw new Error(`It starts with <${top?.name}>, and not <testsuite>`);
  // A module's reports are in its own build folder.
  const origin = /^(.+?)\/(?:target|build)\//.exec(file.path)?.[1] ?? file.path.replace(/\/?[^/]*$/, "");

  const results: TestResult[] = [];
  const failures: Failure[] = [];
  for (const { test, suites } of testsUnder(top, [])) {
    const name = redact(nameOf(test, suites));
    const [problem] = childrenOf(test, "failure", "error");
    const isSkipped =
      childrenOf(test, "skipped").length > 0 || /^(?:notrun|disabled)$/.test(test.attributes.status ?? "");
    const isTest = !problem || !(NO_TEST.test(test.attributes.name ?? "") || isWholeModule(test, problem));
    if (isTest) results.push({ name, status: isSkipped ? "skipped" : problem ? "failed" : "passed" });
    if (!problem || isSkipped) continue;

    const { message = "" } = problem.attributes;
    const text = redact(problem.text.trim() === "" ? message : problem.text);
    const fault = readFault(dedent(cleanLines(text, around.root)), (path) => around.find?.(path, { origin }));
    const said = fault.message || redact(message);
    failures.push({ ...failureOf(name, { ...fault, message: said }, declared(test, around.root)), origin });
  }
  return { results, failures };
}

function childrenOf(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.filter((child) => child instanceof XmlElement).filter(({ name }) => names.includes(name));
}

function* testsUnder(suite: XmlElement, suites: string[]): Generator<{ test: XmlElement; suites: string[] }> {
  const path = suite.name === "testsuite" ? [...suites, suite.attributes.name ?? ""] : suites;
  for (const child of childrenOf(suite, "testcase", "testsuite")) {
    if (child.name === "testcase") yield { test: child, suites: path };
    else yield* testsUnder(child, path);
  }
}

function nameOf({ attributes: { name = "", classname = "" } }: XmlElement, suites: readonly string[]): string {
  const title = name.replace(/\(\)$/, "");
  // node:test gives every test this class.
  const owner = classname === "test" ? suites.join(" > ") : classname;
  if (title === "" || title.startsWith(owner)) return title || owner;
  return `${owner}${/^[\w$.]+ [\w$]+(?:[[(].*)?$/.test(`${owner} ${title}`) ? "." : " > "}${title}`;
}

/** Surefire names a class whose set-up failed after itself, and pytest has words of its own for a module. */
function isWholeModule({ attributes: { name = "", classname } }: XmlElement, problem: XmlElement): boolean {
  return (name === classname && !/\s/.test(name)) || problem.attributes.message === "collection failure";
}

function declared({ attributes: { file, line } }: XmlElement, root: string | undefined): Partial<Fault["frames"][0]> {
  const [path] = cleanLines(file ?? "", root);
  return placeAt(path, line)[0] ?? { file: placeAt(path, "1")[0]?.file };
}

/** The format leaves a failure's text to its runner. */
function readFault(lines: readonly string[], find: (path: string) => string | undefined): Fault {
  if (isJvmTrace(lines)) return readJvmTrace(lines, find);
  const text = lines.slice(lines.findIndex((line) => line !== ""));
  if (text.some((line) => line.startsWith(" ❯ "))) return readVitestFault(text);
  // node:test wraps the error in one of its own.
  const cause = text.findIndex((line) => line.startsWith("  cause: "));
  if (cause >= 0 && text[0]?.includes("ERR_TEST_FAILURE"))
    return readError([text[cause]?.replace("cause: ", "") ?? "", ...until(text.slice(cause + 1), /^\S/)]);
  const frames = framesIn(text);
  if (frames.length > 0) return describeExpectation(until(text, /^\s+at /), frames);
  return panicsIn(text)[0]?.[1] ?? readPytestFault(text) ?? readProse(text);
}
