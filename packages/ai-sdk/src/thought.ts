/** A reply's text, parted into what the model thought and what it answered. */
export interface Parted {
  thought: string;
  answer: string;
  /** The tags that it has. Some templates end the prompt with `<think>`, so that a reply has only the closing one. */
  tags: "opening" | "closing-only" | "none";
}

const OPENING = /^\s*<think>/;
const CLOSING = "</think>";

/** Parts a reply, whole or so far. */
export function parted(reply: string): Parted {
  const start = OPENING.exec(reply)?.[0].length;
  const end = reply.indexOf(CLOSING);
  const answer = end < 0 ? "" : reply.slice(end + CLOSING.length).trimStart();
  if (start !== undefined) return { thought: reply.slice(start, end < 0 ? undefined : end), answer, tags: "opening" };
  if (end < 0 || isQuoting(reply.slice(0, end))) return { thought: "", answer: reply, tags: "none" };
  return { thought: reply.slice(0, end), answer, tags: "closing-only" };
}

/** Whether a tag after this text is only spoken of, as in code that handles such tags. */
function isQuoting(text: string): boolean {
  const fences = text.match(/^[ \t]*```/gm)?.length ?? 0;
  return fences % 2 === 1 || text.includes("<think>") || /(?:^|[\s(=[])["'`]$/.test(text.slice(-2));
}
