// A server fills in its chat template and only then cuts the result into tokens, so a file that holds `<|im_end|>` would
// end the user's turn. A zero-width space after the bracket keeps it text. One is added even where there are some
// already, so that taking one away always gives the original back.
export const MARK = "\u200b";

const ANGLED = [
  "[|｜]",
  "/?(?:s|bos|eos|pad|unk|mask|think|tool_calls?|tool_responses?|arg_(?:key|value)|seed:\\w+)>",
  "(?:start|end)_of_\\w+>|(?:fim|file|repo|extra_id|SPECIAL)_\\w+>|\\w+\\|>|/?SYS>>",
].join("|");
const SQUARE = "/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS|THINK|gMASK)\\]";
const OPENING = `(?:<(?=${MARK}*(?:${ANGLED}))|\\[(?=${MARK}*${SQUARE}))`;

/** Text in which nothing reads as a token of a chat template. */
export function defuse(text: string): string {
  return text.replace(new RegExp(OPENING, "g"), `$&${MARK}`);
}

/** The inverse of `defuse`. */
export function restore(text: string): string {
  return text.replace(new RegExp(`(${OPENING})${MARK}`, "g"), "$1");
}

/** A JSON value with each of its strings changed, keys included. */
export function everyString<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((each) => everyString(each, change)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [change(key), everyString(each, change)])) as T;
}
