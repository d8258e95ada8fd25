import type { Decision, Level } from "@cape-r/depth-router";
import type { MissionState } from "@cape-r/state-fabric";
import { choose } from "./choose.js";
import type { Errand } from "../../transaction/perform.js";
import { Agenda, type Item } from "./agenda.js";
import type { Context } from "../../transaction/context.js";
import { isGuardOnly } from "../../transaction/ending.js";
import { type Briefing, isShown, promptFor } from "./prompt.js";
import { nextAttempt, sinceProgress } from "../../transaction/repair.js";
import { route } from "../../transaction/route.js";
import { type Clues, gatherClues, isWritten } from "../../locate/clues.js";
import { findSuspects, lookedAt } from "../../locate/find.js";
import { withImports } from "./imports.js";
import { declarationsOf, type Suspect } from "../../locate/suspects.js";
import { type Change, idOf, type SourceFile, type Target } from "../../locate/target.js";
import { writerFor } from "./writing/writer.js";

/** New code, with the move that gave it. */
export interface EditProposal {
  changes: Change[];
  strategy: string;
  move: string;
  /** The depth at which it was written, if the model was asked. */
  level?: Level;
}

export type Proposal = EditProposal | { action: Errand; level?: Level };

/** After this many actions in a row that edit nothing, the model is not asked again until it has tried an edit. */
const MOST_ERRANDS = 3;
/** A prompt token costs a third of a written one, so the model is shown little: only what rivals the first suspect. */
const SHOWN = { characters: 1600, share: 0.4 };

/**
 * The model's proposals for the mission's present revision, each made only when it is asked for. Before each attempt the
 * model chooses an action. If that is EDIT, the attempt's candidates come from the agenda's most promising moves.
 */
export async function* propose(context: Context): AsyncGenerator<Proposal, void> {
  const { mission, validator, strategies } = context;
  const clues = gatherClues(mission, validator.writable);
  const failing = !isGuardOnly(mission.state);
  const found = await findSuspects(context, clues);
  const suspects = failing ? found.suspects : unchanged(found.suspects, mission.state);
  if (found.suspects.length === 0) return;

  const history = (): MissionState["transactions"] => sinceProgress(mission.state.transactions);
  const agenda = new Agenda(strategies, { suspects, spectrum: found.spectrum, failing, clues, history });
  const shown = [...groundwork(found.files, clues), ...leading(found.suspects)];
  const briefing = (): Briefing => ({ state: mission.state, clues, shown });
  const attempt = (): number => nextAttempt(mission.state.transactions, mission.state.contract.limits);

  for (;;) {
    while (history().length - history().findLastIndex(({ action }) => action.kind === "EDIT") <= MOST_ERRANDS) {
      for (const suspect of await lookedAt(context, suspects)) agenda.include(suspect);
      const { choice, level } = await choose(context, briefing(), agenda.targets, found.files);
      if (choice?.kind === "EDIT") agenda.favour(choice.target);
      if (!choice || choice.kind === "EDIT") break;
      yield { action: choice, level };
    }
    if (agenda.targets.length === 0) return;

    const current = attempt();
    while (attempt() === current) {
      const item = agenda.take();
      if (!item) break;
      for (const proposal of await make(context, briefing(), agenda, item)) {
        yield { ...proposal, changes: withImports(proposal.changes, found.files) };
      }
    }
  }
}

/** Makes one move. Each target that it writes is routed once. */
async function make(context: Context, briefing: Briefing, agenda: Agenda, item: Item): Promise<EditProposal[]> {
  const { id: move, strategy } = item;
  const { transactions, contract } = briefing.state;
  const decisions = new Map<Target, Decision>();
  const decide = async (target: Target): Promise<Decision> => {
    const known = decisions.get(target);
    if (known) {
      context.meter.chargeTo(known);
      return known;
    }
    const decision = await route(context, "write", target, promptFor(briefing, "", target));
    decisions.set(target, decision);
    const place = { path: target.file.path, symbol: target.kind === "file" ? undefined : target.name };
    const attempt = nextAttempt(transactions, contract.limits);
    context.emit({ type: "proposing", attempt, strategy, level: decision.level, ...place });
    return decision;
  };

  const { edits = [], moves = [] } = await item.move.make(writerFor(context, briefing, decide));
  agenda.add(item.target, strategy, moves);
  const level = [...decisions.values()].at(-1)?.level;
  return edits.map((changes) => ({ changes, strategy, move, level }));
}

/** What the mission has written towards a feature. Its next step may have to use that, suspect or not. */
function groundwork(files: readonly SourceFile[], clues: Clues): Target[] {
  const changed = files.filter(({ path }) => clues.adds && clues.originals.has(path));
  let characters = 0;
  return changed.flatMap(declarationsOf).filter((target) => {
    if (!isWritten(clues, target)) return false;
    characters += target.end - target.start;
    return characters <= SHOWN.characters;
  });
}

function leading(suspects: readonly Suspect[]): Suspect[] {
  const shown: Suspect[] = [];
  let characters = 0;
  for (const suspect of suspects) {
    if (suspect.weight < (suspects[0]?.weight ?? 0) * SHOWN.share || isShown(suspect, shown)) continue;
    if (shown.length > 0 && characters + suspect.end - suspect.start > SHOWN.characters) continue;
    characters += suspect.end - suspect.start;
    shown.push(suspect);
  }
  return shown;
}

/** With no failure to say when the work is done, each of the leading suspects is changed at most once. */
function unchanged(suspects: readonly Suspect[], { transactions }: MissionState): Suspect[] {
  const done = transactions.flatMap(({ ok, data }) => (ok && typeof data === "string" ? data : []));
  const rivals = suspects.filter(({ weight }) => weight >= (suspects[0]?.weight ?? 0) * SHOWN.share);
  return rivals.filter((suspect) => !done.some((move) => move.startsWith(idOf(suspect))));
}
