import { applyOnRecord } from "@cape-r/state-fabric";
import { apply as applyEdit, type ValidateOptions, validate as validateEdit } from "@cape-r/validator";
import { z } from "zod";
import { McpRefusal } from "../errors.js";
import { bounded, missionId, proof, reasons, receipt, request } from "../schemas.js";
import { type Call, tool } from "../tool.js";

const input = z.strictObject({
  edit: z
    .union([z.string(), z.looseObject({})])
    .describe(
      'A unified diff, SEARCH/REPLACE blocks, an apply_patch envelope, or EditIR such as {"ops":[{"op":"replace","path":"a.js","old":"x","new":"y"}]}. Paths start at the root.',
    ),
  contract: request.optional(),
  partial: z.boolean().optional().describe("Accepts a step on the way: what failed before may go on failing."),
});

const verdict = z.looseObject({ ok: z.boolean(), reasons, ...proof });

/** The validator's options for a call, and a list that gathers what it warns of while it runs. */
function prepare({ edit, contract, partial }: z.output<typeof input>, call: Call): [ValidateOptions, string[]] {
  const { session, signal } = call;
  const warnings: string[] = [];
  const onEvent: ValidateOptions["onEvent"] = (event) => {
    if (event.type === "unconfined") warnings.push(event.message);
    call.onEvent(event);
  };
  return [{ root: session.root, contract: session.contractFor(contract), edit, partial, signal, onEvent }, warnings];
}

export const validate = tool({
  title: "Validate an edit",
  description:
    "Judges an edit against the contract, running its criteria on a copy of the tree. Writes nothing. If `ok` is false, each reason says what to do next.",
  input,
  output: verdict,
  annotations: { readOnlyHint: true },
  async run(args, call) {
    const [options, warnings] = prepare(args, call);
    const found = await validateEdit(options);
    return bounded({ ...found, warnings: [...warnings, ...found.warnings] });
  },
});

export const apply = tool({
  title: "Apply an edit",
  description:
    "Judges an edit as `validate` does and, if it is accepted, writes all of its files or none. `undo` takes it back.",
  input,
  output: verdict.extend({ id: missionId.optional(), receipt }),
  annotations: { destructiveHint: true },
  async run(args, call) {
    const { session, signal } = call;
    if (args.partial && session.ceiling.criteria.length > 0) {
      const next = "Send the whole change, or try the step with `validate`.";
      throw new McpRefusal("above-ceiling", `Nothing is written while the operator's criteria fail. ${next}`);
    }
    const [options, warnings] = prepare(args, call);
    let recorded = {};
    const found = await applyEdit({
      ...options,
      async write(accepted) {
        const applied = await applyOnRecord(session.root, { ...accepted, contract: options.contract, signal });
        if (applied) recorded = { id: applied.id, receipt: applied.receiptFile };
      },
    });
    return bounded({ ...found, ...recorded, warnings: [...warnings, ...found.warnings] });
  },
});
