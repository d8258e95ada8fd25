import { relative } from "node:path";
import { styleText } from "node:util";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Styles text if the stream is a terminal that wants colour. */
export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text) : text;
}

/** Text from a repository, a check or a model, with the control characters that could drive a terminal made visible. */
export function plain(text: string): string {
  return text.replace(/\r(?=\n)/g, "").replace(/[^\P{Cc}\n\t]/gu, (char) =>
    JSON.stringify(char)
      .slice(1, -1)
      .replace(/^[\x7f-\x9f]$/, "?"),
  );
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
  return plain(fromHere.startsWith("..") ? path : fromHere);
}

/** The start of a text, as one line. */
export function oneLine(text: string): string {
  const line = text.slice(0, 1000).replace(/\s+/g, " ").trim();
  return line.length > 120 ? `${line.slice(0, 117)}...` : line;
}
