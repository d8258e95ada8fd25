import { decodeText } from "@cape-r/syntax";
import { indentOf } from "../apply/indentation.js";
import { LIMITS, megabytes, tooLarge, tooManyLines } from "../limits.js";
import { Refusal } from "../reason.js";
import { countOf } from "../stretch.js";

/** The text of an edit, read line by line. Each format's reader takes its own lines and leaves the prose. */
export class Source {
  readonly text: string;
  readonly lines: string[];
  /** The next line to read. */
  at = 0;
  /** The code fence that is open. */
  fence: Fence | undefined;
  #dropsCr = false;

  constructor(
    text: string,
    /** The bytes were not UTF-8, and each character is one of them. */
    readonly latin1 = false,
  ) {
    // A shell or an editor may have put one LF after text whose lines all end in CR.
    this.text = text.slice(0, -1).includes("\n") ? text : text.replace(/\r\n?/g, "\n");
    if (countOf("\n", this.text) > LIMITS.lines) throw tooManyLines();
    this.lines = this.text.split("\n");
    if (this.lines.at(-1) === "") this.lines.pop();
  }

  get fenced(): boolean {
    return this.fence !== undefined;
  }

  /** A line ahead of the next one. It keeps a CR only if that is part of the edit's content. */
  peek(ahead = 0): string | undefined {
    const line = this.lines[this.at + ahead];
    return this.#dropsCr && line?.endsWith("\r") ? line.slice(0, -1) : line;
  }

  take(): string | undefined {
    const line = this.peek();
    this.at++;
    return line;
  }

  /** Takes a line that is in no edit, and so may open or close a fence. */
  takeProse(): void {
    const line = this.take() ?? "";
    const closed = this.fence && (closes(this.fence, line) || /[^`\s]```\s*$/.test(line.slice(-20)));
    this.fence = closed ? undefined : (this.fence ?? fenceOn(line));
  }

  /** Takes the start of the next line, and leaves the rest of it to be read. */
  drop(length: number): void {
    this.lines[this.at] = this.lines[this.at]?.slice(length) ?? "";
  }

  /** Starts on a format's opening line. If that ends in CRLF, the edit was saved so, and no such CR is content. */
  begin(): void {
    this.#dropsCr = this.lines[this.at]?.endsWith("\r") ?? false;
  }

  /** Takes `indent` off the lines from here on, up to the first that lacks it, as for a block in a Markdown list. */
  dedent(indent: string): void {
    for (let index = this.at; index < this.lines.length; index++) {
      const line = this.lines[index] as string;
      if (line.startsWith(indent)) this.lines[index] = line.slice(indent.length);
      else if (line.trim() !== "") return;
    }
  }

  /** Dedents the block from the next line to `closing`, if all of it is indented and not only its markers. */
  dedentThrough(closing: RegExp): void {
    const indent = indentOf(this.peek() ?? "");
    for (let ahead = 1, line = this.peek(1); indent && line !== undefined; line = this.peek(++ahead)) {
      if (line !== "" && !line.startsWith(indent)) return;
      if (closing.test(line.trim())) break;
    }
    if (indent) this.dedent(indent);
  }

  malformed(problem: string, line = this.at + 1): Refusal {
    return new Refusal("malformed", `Line ${Math.min(line, this.lines.length)} of the edit: ${problem}`);
  }
}

export function sourceOf(input: string | Uint8Array): Source {
  if (input.length > LIMITS.editBytes) throw tooLarge(`The edit is over ${megabytes(LIMITS.editBytes)}.`);
  if (typeof input === "string") return new Source(input.replace(/^\ufeff/, ""));
  const decoded = decodeText(input);
  if (!decoded) throw new Refusal("malformed", "The edit is not text. Save it as UTF-8, and send it again.");
  return new Source(decoded.text, decoded.encoding === "8-bit");
}

export interface Fence {
  mark: string;
  /** In lower case, and empty if the fence names none. */
  language: string;
}

export function fenceOn(line: string): Fence | undefined {
  const [, mark, language = ""] = /^(`{3,}(?!.*`)|~{3,}) ?([\w+#-]*)/.exec(line.slice(0, 500)) ?? [];
  return mark ? { mark, language: language.toLowerCase() } : undefined;
}

/** Whether a fence holds commands or what they print. */
export const isTerminal = ({ language }: Fence): boolean =>
  /^(?:bash|sh|shell|zsh|powershell|console|terminal|output|log)$/.test(language);

export const closes = ({ mark }: Fence, line: string): boolean => line.startsWith(mark) && /^[`~]+\s*$/.test(line);
