import { setImmediate } from "node:timers/promises";
import vm from "node:vm";

/** A program puts this on its SIGINT listener to say that Ctrl-C ends it. */
const ENDS_PROGRAM = Symbol.for("cape-r.ends-program");
const SLICE_MS = 50;
// Shorter text parses in a fraction of a second.
const LONG_TEXT = 200_000;

const CALL = new vm.Script("work()");
let context: vm.Context | undefined;

/** Calls `work` through `vm`, which alone can stop synchronous code from outside. */
export function supervised<T>(work: () => T, options: vm.RunningScriptOptions): T {
  context ??= vm.createContext();
  context.work = work;
  try {
    return CALL.runInContext(context, options);
  } finally {
    context.work = undefined;
  }
}

const aborted = (cause?: unknown): Error => Object.assign(new DOMException("Aborted.", "AbortError"), { cause });
const endsAtCtrlC = (): boolean => process.listeners("SIGINT").some((listener) => ENDS_PROGRAM in listener);

/**
 * Runs a compiler or parser, during which no listener could hear Ctrl-C. If the program's SIGINT listener has the
 * property `Symbol.for("cape-r.ends-program")`, Ctrl-C stops `work`, calls the listeners and throws an AbortError.
 * No other program's work is stopped, since the parser is left in no state to go on.
 */
export async function interruptible<T>(work: () => T): Promise<T> {
  if (!endsAtCtrlC()) return work();
  // `vm` would drop a signal that has come but not been heard. Only the second turn is sure to follow a poll.
  await setImmediate();
  await setImmediate();
  if (!endsAtCtrlC()) throw aborted();
  try {
    return supervised(work, { breakOnSigint: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
    process.emit("SIGINT", "SIGINT");
    throw aborted();
  }
}

/** The same, where `text` is long enough to be worth it. */
export const parsing = async <T>(text: string, work: () => T): Promise<T> =>
  text.length > LONG_TEXT ? interruptible(work) : work();

/** Gives a function to await between the steps of a long task. It lets an abort through, and throws an AbortError. */
export function pacer(signal: AbortSignal | undefined): () => Promise<void> {
  let due = performance.now() + SLICE_MS;
  return async () => {
    if (performance.now() > due) {
      await setImmediate();
      due = performance.now() + SLICE_MS;
    }
    if (signal?.aborted) throw aborted(signal.reason);
  };
}
