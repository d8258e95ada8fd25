/** Models that are worth the step up from the default, smallest first, with their weights in billions. */
const LARGER = [
  ["Qwen/Qwen3-4B-Instruct-2507", 4.0],
  ["Qwen/Qwen2.5-Coder-7B-Instruct-GGUF", 7.6],
  ["Qwen/Qwen3.5-9B", 9.0],
  ["Qwen/Qwen2.5-Coder-14B-Instruct-GGUF", 14.8],
  ["Qwen/Qwen3.8-27B", 27],
] as const;

/** At int4, going by seven loaded groups of the 27B's shape. */
const BYTES_PER_WEIGHT = 0.85;
/** The process, and the prefix cache when it is full. */
const OTHER_BYTES = 1.2e9;

/** The largest of them that fits in so many bytes of memory, and about what it needs. */
export function largestFor(memory: number): { name: string; bytes: number } | undefined {
  return LARGER.map(([name, billions]) => ({ name, bytes: billions * 1e9 * BYTES_PER_WEIGHT + OTHER_BYTES })).findLast(
    ({ bytes }) => bytes <= memory,
  );
}
