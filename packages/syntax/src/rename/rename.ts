import { interruptible } from "../interrupt.js";
import { languageOf } from "../language.js";
import type { Span } from "../source.js";
import { isComponent } from "./component.js";

/** What to rename, and the files that `isReadByRename` accepts, by root-relative POSIX path. */
export interface RenameRequest {
  files: ReadonlyMap<string, string>;
  path: string;
  /** One of `symbolsOf(path, ...)`. */
  symbol: { name: string; start: number };
  to: string;
}

/**
 * The spans to replace in each file, in source order, or why the rename would break the code. `unfollowed` has the
 * lines that may use the symbol in a way that cannot be traced, if there are any. The spans alone may then break them.
 */
export type RenamePlan =
  | { ok: true; sites: Map<string, (Span & { text: string })[]>; unfollowed?: { path: string; line: number }[] }
  | { ok: false; cause: "bad-name" | "no-name" }
  | { ok: false; cause: "taken"; path: string };

/** Whether a rename needs a file: a script, a component, or what says where an import leads. */
export function isReadByRename(path: string): boolean {
  if (/(?:^|\/)node_modules\//.test(path)) return false;
  const isConfig = /(?:^|\/)(?:package|[tj]sconfig[^/]*)\.json$/.test(path);
  return isConfig || isComponent(path) || languageOf(path)?.endsWith("script") === true;
}

/** Asks the TypeScript compiler where a symbol is used. It reads nothing but `files`. */
export async function planRename(request: RenameRequest): Promise<RenamePlan> {
  const { plan } = await import("./plan.js");
  return interruptible(() => plan(request));
}
