import { ACTION_KINDS, type ActionKind, allowsAction } from "@cape-r/contract-ir";
import type { Grammar } from "../../model.js";
import type { MissionView } from "../../source/files.js";
import { CHARACTERS_PER_TOKEN } from "../../transaction/meter.js";
import { commandsOf } from "./tools.js";

/** How a thought begins, for a model with no think block. */
export const THOUGHT = "Thought:";

/** A grammar's cost grows with its options and its counts. In a larger tree a wrong path is refused afterwards. */
const MOST = { paths: 400, lineCharacters: 1000 };

const words = (max: number): Grammar => ({ repeat: { char: /[^\n\r]/ }, min: 1, max });
const optional = (grammar: Grammar): Grammar => ({ repeat: grammar, max: 1 });
const several = (item: Grammar, between: string, most?: number): Grammar => [
  item,
  { repeat: [between, item], max: most && most - 1 },
];

const REST_OF_LINE: Grammar = { repeat: { char: /[^\n]/ } };
const STRING: Grammar = ['"', { repeat: { oneOf: [{ char: /[^"\\\n]/ }, ["\\", { char: /["\\/bfnrtu]/ }]] } }, '"'];
const OPERATIONS = { create: ["content"], replace: ["old", "new"], move: ["to"], delete: [], rename: ["symbol", "to"] };

/** How many parts an edit may have. By default any number. */
interface EditSize {
  blocks?: number;
  operations?: number;
}

/** Any lines that do not begin with seven of one of these signs, as a block's markers do. */
function linesWithout(...signs: string[]): Grammar {
  const other = (excluded: string): Grammar => [{ char: new RegExp(`[^\\n${excluded}]`) }, REST_OF_LINE];
  const shorter = signs.map((sign): Grammar => [{ repeat: sign, min: 1, max: 6 }, optional(other(sign))]);
  return { repeat: [optional({ oneOf: [other(signs.join("")), ...shorter] }), "\n"] };
}

/** It ends where the edit does. Left open, a small model goes on to recite its instructions. */
function editGrammar(path: Grammar, most: EditSize): Grammar {
  const block = [path, "\n<<<<<<< SEARCH\n", linesWithout("=", ">"), "=======\n", linesWithout(">"), ">>>>>>> REPLACE"];
  const operation = Object.entries(OPERATIONS).map(
    ([op, keys]): Grammar => [`{"op": "${op}"`, ["path", ...keys].map((key) => [`, "${key}": `, STRING]), "}"],
  );
  return {
    oneOf: [
      several(block, "\n", most.blocks),
      ['{"ops": [', several({ oneOf: operation }, ", ", most.operations), "]}"],
    ],
  };
}

/** One action of any kind that the contract allows, after a line of thought if there is `scratch` for it. */
export function grammarFor(mission: MissionView, scratch: number, most: EditSize = {}): Grammar {
  const { contract } = mission.state;
  const paths = [...mission.files().keys()];
  const path = paths.length > 0 && paths.length <= MOST.paths ? { oneOf: paths } : words(200);
  const part: Grammar = {
    oneOf: [
      [":", { repeat: { char: /[0-9]/ }, min: 1, max: 7 }],
      [" # ", words(80)],
    ],
  };
  const line = (...parts: Grammar[]): Grammar => [" ", ...parts, optional("\n")];

  const forms: Record<ActionKind, Grammar> = {
    READ: line(path, optional(part)),
    SEARCH: line(words(120)),
    EDIT: line(editGrammar(path, most)),
    TOOL: line({ oneOf: commandsOf(contract) }),
    QUERY: line(words(400)),
    STATE_UPDATE: line({ oneOf: ["note ", "todo ", "done "] }, words(400)),
    FINAL: optional("\n"),
    ABSTAIN: line(words(400)),
  };
  const action = {
    oneOf: ACTION_KINDS.filter((kind) => allowsAction(contract, kind)).map((kind) => [kind, forms[kind]]),
  };
  if (scratch === 0) return action;
  return [optional([THOUGHT, words(Math.min(scratch * CHARACTERS_PER_TOKEN, MOST.lineCharacters)), "\n"]), action];
}
