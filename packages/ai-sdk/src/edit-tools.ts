import { applyOnRecord } from "@cape-r/state-fabric";
import { apply, type ValidateOptions, type ValidatorOptions, type Verdict, validate } from "@cape-r/validator";
import { type Tool, tool } from "ai";
import { z } from "zod";
import { inTurn } from "./turns.js";

/** A tree and its contract. */
export interface EditToolOptions extends ValidatorOptions {
  /** Accepts steps on the way: a criterion may go on failing, but nothing that passed before may fail. */
  partial?: boolean;
}

/** Takes an edit, and gives its verdict. */
export type EditTool = Tool<{ edit: string }, Verdict>;

const inputSchema = z.object({
  edit: z
    .string()
    .describe(
      "A unified diff, or for each change the file's path on a line, then <<<<<<< SEARCH, the exact old lines, =======, the new lines and >>>>>>> REPLACE.",
    ),
});

/** Tools through which an agent's edits reach a tree only if the contract allows them and its criteria hold. */
export function editTools(options: EditToolOptions): { validateEdit: EditTool; applyEdit: EditTool } {
  const turn = inTurn();
  const editTool = (judge: typeof validate, description: string): EditTool =>
    tool({
      description,
      inputSchema,
      execute: ({ edit }, { abortSignal: signal }) => turn(() => judge({ ...options, edit, signal })),
      // The model wrote the diff, and each reason already quotes the evidence that matters.
      toModelOutput: ({ output: { ok, reasons } }) => ({ type: "text", value: JSON.stringify({ ok, reasons }) }),
    });
  return {
    validateEdit: editTool(validate, "Check an edit against the project's rules and tests, without writing it."),
    applyEdit: editTool(
      undoableApply,
      "Check an edit against the project's rules and tests, and write it if it passes. If `ok` is false nothing was written, and `reasons` says what to do next.",
    ),
  };
}

/** Writes through the record, so that `cape-r undo` can take the edit back. */
function undoableApply(options: ValidateOptions): Promise<Verdict> {
  const { root, contract, signal } = options;
  return apply({
    ...options,
    write: async (accepted) => void (await applyOnRecord(root, { ...accepted, contract, signal })),
  });
}
