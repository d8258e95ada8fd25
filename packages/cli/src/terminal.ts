import { relative } from "node:path";
import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Styles text if the stream is a terminal that wants colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

/** Text from a repository, a check or a model, with the characters that could drive a terminal or reorder a line made visible. */
export function plain(text: string): string {
  return text.replace(/\r(?=\n)/g, "").replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, escaped);
}

/** A file's name, in which a line break could pass for the start of another line of output. */
export function plainName(name: string): string {
  return plain(name.replace(/[\r\n\t]/g, escaped));
}

function escaped(char: string): string {
  const json = JSON.stringify(char).slice(1, -1);
  return json === char ? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}` : json;
}

/** A unified diff, coloured for standard output. */
export function paintDiff(diff: string): string {
  const styleOf = (line: string): Style | undefined => {
    if (/^(diff |--- |\+\+\+ )/.test(line)) return "bold";
    return ({ "+": "green", "-": "red", "@": "cyan" } as const)[line[0] as "+" | "-" | "@"];
  };
  // Piped, the diff stays byte for byte what `git apply` needs.
  if (!process.stdout.isTTY) return diff;
  return plain(diff).replace(/.+/g, (line) => {
    const style = styleOf(line);
    return style ? paint(style, line) : line;
  });
}

/** Writes a line of progress or advice to standard error. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** An absolute path as a person would type it: relative if it lies under the current folder. */
export function nearby(path: string): string {
  const fromHere = relative(".", path);
  return plainName(fromHere.startsWith("..") ? path : fromHere);
}

/** The start of a text, as one line. */
export function oneLine(text: string): string {
  const line = text.slice(0, 1000).replace(/\s+/g, " ").trim();
  return line.length > 120 ? `${line.slice(0, 117)}...` : line;
}
