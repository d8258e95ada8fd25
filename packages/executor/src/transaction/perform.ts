import { type Action, allowsAction } from "@cape-r/contract-ir";
import type { Observation, Transaction } from "@cape-r/state-fabric";
import type { Context } from "./context.js";
import { isGuardOnly, stillMissing } from "./ending.js";
import { REPEAT, sinceProgress } from "./repair.js";
import { codeOf, declaration, readSource } from "../locate/target.js";
import { lineOf } from "../context/action-line.js";
import { linesWith } from "../source/grep.js";

/** An action that leaves the revision as it is. */
export type Errand = Exclude<Action, { kind: "EDIT" }>;

/** What came of one, and what else it puts on the record. */
export type Outcome = Pick<Transaction, "ok" | "reasons" | "result"> & { also?: Observation[] };

const RESULT_CHARACTERS = 1500;
const HITS = { perFile: 3, most: 10 };

const refused = (code: string, message: string): Outcome => ({ ok: false, reasons: [{ code, message }] });
const found = (text: string): Outcome => ({ ok: true, result: text.slice(0, RESULT_CHARACTERS) || "Nothing." });

/** Checks an action against the contract and the revision, whatever the grammar let through, and carries it out. */
export async function perform(context: Context, action: Errand): Promise<Outcome> {
  const { state } = context.mission;
  if (!allowsAction(state.contract, action.kind))
    return refused("forbidden-action", `The contract forbids ${action.kind}.`);
  const isAgain = (earlier: Transaction): boolean =>
    earlier.action.kind !== "EDIT" && lineOf(earlier.action) === lineOf(action);
  if (action.kind !== "FINAL" && sinceProgress(state.transactions).some(isAgain)) {
    return refused(REPEAT, "That was done already. Choose another action.");
  }

  switch (action.kind) {
    case "READ":
      return read(context, action);
    case "SEARCH":
      return search(context, action);
    case "TOOL":
      return runTool(context, action.tool);
    case "QUERY":
      return { ok: true, also: [{ type: "question", question: action.question }] };
    case "STATE_UPDATE": {
      // Where the criteria can prove the work, the model's own plans do not stand in their way.
      const tasks = (action.tasks ?? []).map((task) => ({ ...task, blocking: isGuardOnly(state) }));
      const notes = action.note ? [{ type: "note", text: action.note } as const] : [];
      return { ok: true, also: [...tasks.map((task) => ({ type: "task", task }) as const), ...notes] };
    }
    case "FINAL": {
      const [missing] = stillMissing(state);
      if (missing) return refused(missing.kind, missing.message);
      return state.changes.length > 0 ? { ok: true } : refused("no-change", "Nothing has been changed yet.");
    }
    case "ABSTAIN":
      return { ok: true };
  }
}

/** A hidden file is no part of the revision, so it is refused just as one that does not exist. */
async function read({ mission }: Context, { path, symbol }: Errand & { kind: "READ" }): Promise<Outcome> {
  const file = await readSource(mission, path);
  if (!file) return refused("not-found", `There is no text file ${path} to read.`);
  const named = file.symbols.find(({ name }) => `.${name}`.endsWith(`.${symbol}`));
  if (symbol)
    return named ? found(codeOf(declaration(file, named))) : refused("not-found", `${path} has no ${symbol}.`);
  const isLong = file.text.length > RESULT_CHARACTERS && file.symbols.length > 0;
  return found(isLong ? `It declares ${file.symbols.map(({ name }) => name).join(", ")}` : file.text);
}

async function search(
  { mission, meter: { signal } }: Context,
  { query }: Errand & { kind: "SEARCH" },
): Promise<Outcome> {
  const hits = await linesWith(mission, query, [...mission.files().keys()], { ...HITS, signal });
  if (hits.length > 0) return found(hits.map(({ path, line, text }) => `${path}:${line}: ${text}`).join("\n"));
  const symbols = await mission.index.search(query, { limit: HITS.most, signal });
  return found(symbols.map(({ path, line, kind, name }) => `${path}:${line}: ${kind} ${name}`).join("\n"));
}

async function runTool({ mission, validator, meter: { signal } }: Context, name: string): Promise<Outcome> {
  const { tools, criteria } = mission.state.contract;
  const names = [...Object.keys(tools), ...criteria.map(({ id }) => id)];
  if (!names.includes(name)) return refused("forbidden-action", `The contract's tools are: ${names.join(", ")}.`);
  const { outcome, summary, output, exitCode } = await validator.runTool(name, { over: mission.changes(), signal });
  const told = outcome === "passed" ? output.slice(-RESULT_CHARACTERS).trim() || summary : summary;
  return { ...found(told), also: [{ type: "tool", name, output, exitCode }] };
}
