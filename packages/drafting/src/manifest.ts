import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "@cape-r/syntax";

const MAX_BYTES = 1 << 20;

/** The text of one of the project's files. One that is missing, binary or over 1 MiB says nothing, and is empty. */
export function textOf(root: string, path: string): string {
  try {
    const stats = statSync(join(root, path));
    if (!stats.isFile() || stats.size > MAX_BYTES) return "";
    return decodeText(readFileSync(join(root, path)))?.text ?? "";
  } catch {
    return "";
  }
}

/** A `package.json`. Any field may hold anything. */
export function manifestOf(root: string, path = "package.json"): Record<string, unknown> {
  try {
    return Object(JSON.parse(textOf(root, path)));
  } catch {
    return {};
  }
}
