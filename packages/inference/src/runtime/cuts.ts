/** Tokens per pass. Longer ones are no faster, and take longer to stop. */
export const CHUNK = 128;

/**
 * Where the passes from `start` to `end` stop: at each border, and every CHUNK tokens after one. They do not depend on
 * `start`, because integer kernels round a little differently when a boundary moves.
 */
export function cuts(start: number, end: number, borders: readonly number[]): number[] {
  const stops = [...new Set([...borders.filter((border) => border > 0 && border < end), end])].sort((a, b) => a - b);
  const all = stops.flatMap((stop, i) => {
    const from = stops[i - 1] ?? 0;
    return Array.from({ length: Math.ceil((stop - from) / CHUNK) }, (_, k) => Math.min(from + (k + 1) * CHUNK, stop));
  });
  return all.filter((cut) => cut > start);
}
