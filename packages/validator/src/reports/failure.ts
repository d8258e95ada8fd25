import type { TestFailure } from "@cape-r/contract-ir";
import { shorten } from "./lines.js";

const MAX_MESSAGE = 240;
const MAX_VALUE = 400;

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** What went wrong, apart from which test it happened in. */
export interface Fault {
  readonly message: string;
  readonly expected?: string;
  readonly actual?: string;
  /** Innermost first. */
  readonly frames: readonly Place[];
}

const NOT_THE_PROJECT =
  /^(?:node:|internal\/.*\.js$|<|\/rustc\/)|(?:^|[\\/])(?:node_modules|site-packages|dist-packages|\.cargo)[\\/]|[\\/]lib(?:64)?[\\/]python\d|\/pkg\/mod\//;

/** The place, as a list of one, or an empty list when it is not in the project's own code. */
export function placeAt(file: string | undefined, line: string | undefined): Place[] {
  if (!file || !/^[1-9]\d{0,8}$/.test(line ?? "") || NOT_THE_PROJECT.test(file)) return [];
  const path = file.replace(/^(?:file:\/\/|\.\/)/, "").replaceAll("\\", "/");
  return [{ file: unescaped(path), line: Number(line) }];
}

/** Frames in ES modules are URLs. */
function unescaped(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** Without what differs from one run of the same failure to the next. */
export function steady(text: string): string {
  return text
    .replace(/ at 0x[0-9a-f]{6,}(?=>)/gi, "")
    .replace(/\b0x[0-9a-f]{9,}\b/g, "0x...")
    .replace(/(?<=[A-Z][\w$]{0,80};?@)[0-9a-f]{6,8}\b/g, "...")
    .replace(/\/pytest-of-[^/]{1,64}\/pytest-\d+/g, "/pytest");
}

/** A test's failure, placed at the outermost frame in the test's own file, or else where the test is `declared`. */
export function failureOf(name: string, fault: Fault, declared?: Partial<Place>): TestFailure {
  const { frames, expected, actual } = fault;
  // A runner may name the file from its own folder, where frames name it from the root.
  const isDeclared = ({ file }: Place): boolean => `/${file}`.endsWith(`/${declared?.file}`);
  const inTest = declared?.file ? frames.findLast(isDeclared) : frames.at(-1);
  const { file, line } = inTest ?? declared ?? {};
  const [innermost] = frames;
  return {
    name: steady(name),
    ...(file === undefined ? {} : { file }),
    ...(line === undefined ? {} : { line }),
    ...(innermost && (innermost.file !== file || innermost.line !== line) ? { thrownAt: innermost } : {}),
    message: shorten(steady(fault.message), MAX_MESSAGE) || "failed",
    ...(expected === undefined || actual === undefined
      ? {}
      : { expected: shorten(steady(expected), MAX_VALUE), actual: shorten(steady(actual), MAX_VALUE) }),
  };
}
