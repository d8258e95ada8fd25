import { setImmediate } from "node:timers/promises";

type Ask<In, Out> = (input: In, signal: AbortSignal | undefined) => Promise<Out>;

/** Answers the calls of one turn of the event loop together, since a program takes longer to start than to parse. */
export function batched<T>(askAll: Ask<string[], T[]>): Ask<string, T> {
  const open = new Map<AbortSignal | undefined, { texts: string[]; answers: Promise<T[]> }>();
  return async (text, signal) => {
    let batch = open.get(signal);
    if (!batch) {
      const texts: string[] = [];
      const answers = setImmediate().then(() => {
        open.delete(signal);
        return askAll(texts, signal);
      });
      batch = { texts, answers };
      open.set(signal, batch);
    }
    const index = batch.texts.push(text) - 1;
    return (await batch.answers)[index] as T;
  };
}
