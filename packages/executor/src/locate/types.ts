// The signal of what can run: no change to a type alone mends a failure at run time.
import { codeOf, type Target } from "./target.js";

const TYPES = ["interface", "type"];

export function isStub(path: string): boolean {
  return /\.pyi$|\.d\.[cm]?ts$/.test(path);
}

/** Whether a target only describes code: a stub file, a type or one of its members, or the signature of one of Python's overloads. */
export function isOnlyType(target: Target): boolean {
  const { file, symbol } = target;
  if (isStub(file.path)) return true;
  if (!symbol) return false;
  const isInType = file.symbols.some(
    ({ kind, start, end }) => TYPES.includes(kind) && start <= symbol.start && symbol.end <= end,
  );
  const hasLaterNamesake = file.symbols.some(({ name, start }) => name === symbol.name && start > symbol.start);
  // Go's and Rust's types hold data and default methods that programs run on.
  const isErased = /\.[cm]?tsx?$/.test(file.path);
  return (isInType && isErased) || (hasLaterNamesake && /:\s*\.\.\.(?:\s*#.*)?$/.test(codeOf(target)));
}
