import { posix } from "node:path";

/** A fence that the code itself cannot close. */
export function fenceFor(code: string): string {
  return "`".repeat((code.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
}

export function openFence(path: string, code: string): string {
  const extension = posix.extname(path).slice(1).replace(/\W/g, "");
  const names: Record<string, string> = { py: "python", rs: "rust", mjs: "js", cjs: "js", mts: "ts", cts: "ts" };
  return `${fenceFor(code)}${Object.hasOwn(names, extension) ? names[extension] : extension}\n`;
}

export function fenced(path: string, code: string): string {
  return `${openFence(path, code)}${code.trimEnd()}\n${fenceFor(code)}`;
}

/** As many whole lines of the code as fit, and a word that there are more. */
export function fencedStart(path: string, code: string, room: number): string {
  if (code.length <= room) return fenced(path, code);
  const end = code.lastIndexOf("\n", room);
  return `${fenced(path, code.slice(0, end > 0 ? end : room))}\n(The rest is left out.)`;
}
