import { ACTION_KINDS, type ActionKind, allowsAction, type Contract } from "@cape-r/contract-ir";
import type { ChatRequest } from "../../model.js";

const text = (description?: string): object => ({ type: "string", description });
const texts = (description: string): object => ({ type: "array", items: { type: "string" }, description });
const fields = (properties: object, ...required: string[]): object => ({ type: "object", properties, required });

// One flat shape for every operation, since many servers cannot hold a model to a union of them.
const OPERATION = fields(
  {
    op: { type: "string", enum: ["replace", "create", "append", "move", "delete", "rename"] },
    path: text("From the repository's root."),
    old: text("replace: text that occurs once in the file, or once in `symbol`."),
    new: text("replace: what takes the place of `old`, or else of the whole `symbol` or file. append: what is added."),
    symbol: text("replace, rename: a declaration's name, such as Cart.total."),
    content: text("create: the whole file."),
    to: text("move: the new path; imports are not updated. rename: the new name; uses are updated in JS and TS."),
  },
  "op",
  "path",
);

/** The names that TOOL takes. */
export function commandsOf({ tools, criteria }: Contract): string[] {
  return [...Object.keys(tools), ...criteria.map(({ id }) => id)];
}

/** A tool for each kind of action that the contract allows. */
export function toolsFor(contract: Contract): ChatRequest["tools"] {
  const line = { type: "integer", description: "Where to begin, from 1." };
  const tools: Record<ActionKind, [description: string, schema: object]> = {
    READ: [
      "Shows a page of a file, one declaration, or a folder's files. It says when there is more.",
      fields({ path: text(), line, symbol: text("A declaration's name.") }, "path"),
    ],
    SEARCH: [
      "Finds the lines that hold some literal text, or else the declarations nearest to its words.",
      fields({ query: text(), path: text("Only in this file or folder.") }, "query"),
    ],
    EDIT: [
      "Changes any number of files, all or none, and runs the checks. Operations apply in order.",
      fields({ ops: { type: "array", items: OPERATION } }, "ops"),
    ],
    TOOL: [
      "Runs one of the contract's tools or criteria, and shows its output.",
      fields({ tool: { type: "string", enum: commandsOf(contract) } }, "tool"),
    ],
    QUERY: [
      "Asks the user what only they can know, and waits for the answer.",
      fields({ question: text() }, "question"),
    ],
    STATE_UPDATE: [
      "Keeps a note or tasks. They stay in view when older actions no longer do.",
      fields({ note: text(), todo: texts("New tasks."), done: texts("Tasks that are done, word for word.") }),
    ],
    FINAL: ["Says that the goal is met. It is refused while anything is missing.", fields({ summary: text() })],
    ABSTAIN: ["Gives up.", fields({ reason: text() }, "reason")],
  };
  return ACTION_KINDS.filter((name) => allowsAction(contract, name)).map((name) => {
    const [description, schema] = tools[name];
    return { name, description, schema };
  });
}
