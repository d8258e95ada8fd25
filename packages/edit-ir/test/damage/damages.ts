import { linesOf } from "./change.js";

/** `at` and `how` are random, from 0 up to 1. `draft` is a whole reply that asks for something else. */
export type Damage = (reply: string, choice: { at: number; how: number; draft: string }) => string;

export const oneOf = <T>(all: readonly T[], share: number): T => all[Math.floor(share * all.length)] as T;

/** Changes the lines from a random one on. Markers are few and matter most, so half of the time it is one of them. */
const atLine =
  (change: (lines: string[], how: number) => string[]): Damage =>
  (reply, { at, how }) => {
    const lines = linesOf(reply);
    const markers = [...lines.keys()].filter((index) => MARKER.test(lines[index] as string));
    const index = at < 0.5 && markers.length > 0 ? oneOf(markers, 2 * at) : oneOf([...lines.keys()], (2 * at) % 1);
    return [...lines.slice(0, index), ...change(lines.slice(index), how)].join("");
  };

const MARKER = /^(?:[<>=*`@]{2}|[-+]{3}|<\/?[a-z]|[\w/-]+\.\w+$)/m;

const rewriting = (...ways: ((line: string) => string)[]): Damage =>
  atLine(([line = "", ...rest], how) => [`${oneOf(ways, how)(line.slice(0, -1))}\n`, ...rest]);

const THOUGHTS: ((draft: string, reply: string) => string)[] = [
  (draft, reply) => `<think>\nOne way:\n\n${draft}\nNo.\n</think>\n\n${reply}`,
  (draft, reply) => `One way:\n\n${draft}\nNo.\n</think>\n\n${reply}`,
  (draft, reply) => `<thinking>One way:\n${draft.slice(0, draft.length / 2)}\nWait, no.</thinking>\n${reply}`,
  (draft, reply) => `One way:\n${draft.slice(0, draft.length / 2)}\nWait, no.\n</think>\n${reply}`,
  (draft, reply) => `${reply}\n<think>\nOr else:\n\n${draft}</think>\n`,
  (draft) => `<think>\nOne way:\n\n${draft}\nBut then`,
];

export const DAMAGES: Record<string, Damage> = {
  none: (reply) => reply,
  drop: atLine(([, ...rest]) => rest),
  double: atLine((lines) => [lines[0] as string, ...lines]),
  swap: atLine(([first = "", second = "", ...rest]) => [second, first, ...rest]),
  shift: rewriting(
    (line) => ` ${line}`,
    (line) => `    ${line}`,
    (line) => line.replace(/^[ +-]/, ""),
    (line) => line.trimStart(),
  ),
  decorate: rewriting(
    (line) => `**${line}**`,
    (line) => `\`${line}\``,
    (line) => `> ${line}`,
    (line) => `# ${line}`,
    (line) => `${line} (updated)`,
    (line) => `${line}  `,
    (line) => `12 | ${line}`,
  ),
  cut: (reply, { at, how }) => {
    const end = Math.floor(at * reply.length);
    return reply.slice(0, how < 0.5 ? end : reply.lastIndexOf("\n", end) + 1);
  },
  think: (reply, { how, draft }) => oneOf(THOUGHTS, how)(draft, reply),
};
