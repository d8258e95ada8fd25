import type { Decision } from "@cape-r/depth-router";
import type { MissionState, Transaction } from "@cape-r/state-fabric";
import { type Clues, gatherClues, isWritten } from "../../locate/clues.js";
import { findSuspects } from "../../locate/find.js";
import { type Change, declarationsOf, idOf, overlap, type Suspect, type Target } from "../../locate/target.js";
import type { Proposal, Proposer, Step } from "../../proposer.js";
import { readSource, type SourceFile } from "../../source/files.js";
import { isGuardOnly } from "../../transaction/ending.js";
import { isRepeat } from "../../transaction/repair.js";
import { Agenda, type Item } from "./agenda.js";
import { choose } from "./choose.js";
import { Drafts } from "./drafts.js";
import { editOf } from "./edit.js";
import { withImports } from "./imports.js";
import { Patience } from "./patience.js";
import { type Briefing, isShown, promptFor, routeFor } from "./prompt.js";
import { refusedTargets, refuseTarget } from "./refusals.js";
import { Screening } from "./screening.js";
import { STRATEGIES } from "./strategies/index.js";
import type { Strategy } from "./strategies/strategy.js";
import { Suspects } from "./suspects.js";
import { writerFor } from "./writing/writer.js";

/**
 * After this many actions in a row that edit nothing, the model is not asked again until it has tried an edit. Set by
 * judgement: a small model would look for ever, but with no suspect it has to find the place itself.
 */
const MOST_LOOKS = { withSuspect: 3, without: 8 };
/** A small model reads slowly, so what it looks up is kept to about 500 tokens. */
const ROOM = 1500;
/** A prompt token costs a third of a written one, so the model is shown little: only what rivals the first suspect. */
const SHOWN = { characters: 1600, share: 0.4 };

const NO_PLACE =
  "No declaration or file was found that the contract lets an edit change. Name one in the goal, or widen the scope.";

/** The system leads: it finds the places, makes many small edits with the model's help, and lets the tests choose. */
export function searchProposer(strategies: readonly Strategy[] = STRATEGIES): Proposer {
  return { name: "search", propose: (step) => propose(step, strategies) };
}

/**
 * The proposals for the mission's present revision, each made only when it is asked for. Before each attempt the
 * model chooses an action. If that is EDIT, the attempt's candidates come from the agenda's most promising moves.
 */
async function* propose(step: Step, strategies: readonly Strategy[]): AsyncGenerator<Proposal, void> {
  const { mission, validator, history, attempt } = step;
  const clues = await gatherClues(mission, validator.writable);
  const failing = !isGuardOnly(mission.state);
  const found = await findSuspects(step, clues);
  const suspects = failing ? found.suspects : unchanged(found.suspects, mission.state);

  const testPaths = [...new Set(clues.tests.map(({ path }) => path))];
  const tests = (await Promise.all(testPaths.map((path) => readSource(mission, path)))).flatMap((file) => file ?? []);
  const agenda = new Agenda(strategies, { suspects, spectrum: found.spectrum, failing, clues, history });
  const shown = [...writtenSoFar(found.files, clues), ...leading(found.suspects)];
  const briefing = (): Briefing => ({
    state: mission.state,
    history: history(),
    refusals: refusedTargets(step),
    clues,
    shown,
  });

  const whole = (changes: readonly Change[]): Change[] => [
    ...withImports(changes, found.files, tests),
    ...changes.flatMap(({ target }) => target.alongside ?? []),
  ];
  const screening = new Screening(step, clues.goal, whole, found.files);
  const drafts = new Drafts(step, screening);
  const patience = new Patience(step, clues);
  const places = new Suspects(step, agenda, suspects, found.files, found.spectrum.size > 0);

  for (;;) {
    let chosen: Suspect[] = [];
    await places.includeRead();
    const most = found.suspects.length > 0 ? MOST_LOOKS.withSuspect : MOST_LOOKS.without;
    for (let looks = history().length - 1 - history().findLastIndex(isEdit); looks < most; looks++) {
      if (suspects.length > 0 && isInRut(history())) break;
      const { choice, level } = await choose(step, briefing(), agenda.targets, found.files);
      if (!choice) break;
      if (choice.kind !== "EDIT") {
        yield { action: choice, level, room: ROOM };
        await places.includeRead();
        continue;
      }
      const named = choice.target ? await places.named(choice.target) : [];
      if (typeof named === "string") {
        refuseTarget(step, choice.target, named);
        continue;
      }
      chosen = named;
      agenda.favour(chosen);
      break;
    }
    if (suspects.length === 0 && !mission.state.transactions.some(isEdit))
      yield { action: { kind: "ABSTAIN", reason: NO_PLACE } };
    if (agenda.targets.length === 0) return;

    const current = attempt();
    while (attempt() === current) {
      // A strategy of the user's own may give its priorities on another scale.
      if (chosen.length === 0 && strategies.every((each) => STRATEGIES.includes(each))) await patience.demand(agenda);
      const item = agenda.take(chosen);
      if (chosen.length > 0 && !chosen.some((target) => target === item?.target)) {
        refuseTarget(step, chosen[0]?.name, "Nothing that was tried on it gave an edit. Name another target.");
        chosen = [];
      }
      if (!item) break;
      const screened = drafts.count;
      const means = { agenda, screening, drafts, files: found.files };
      for await (const { changes, ...proposal } of make(step, briefing(), means, item)) {
        // The attempt's first edit is of the target that the model named.
        if (chosen.length > 0 && !changes.some(({ target }) => chosen.some((each) => overlap(each, target)))) continue;
        chosen = [];
        const edit = editOf(whole(changes));
        yield { action: { kind: "EDIT", edit }, keepsTypes: true, hurry: true, ...proposal };
      }
      // Drafts that failed were its turn too.
      if (drafts.count > screened) chosen = [];
    }
  }
}

function isEdit({ action }: Transaction): boolean {
  return action.kind === "EDIT";
}

/**
 * A model that repeats an action after being refused for that goes on doing so. Each refusal changes the prompt, and so
 * has every target read again.
 */
function isInRut(history: readonly Transaction[]): boolean {
  return history.filter((each) => isRepeat(each) && !isEdit(each)).length > 1;
}

/** What a move is made with. */
interface Means {
  agenda: Agenda;
  screening: Screening;
  drafts: Drafts;
  files: readonly SourceFile[];
}

type Made = Pick<Proposal, "level" | "strategy" | "data"> & { changes: readonly Change[] };

/** Makes one move, and gives its edits. Each target that it writes is routed once, and `level` is the last one's. */
async function* make(
  step: Step,
  briefing: Briefing,
  { agenda, screening, drafts, files }: Means,
  item: Item,
): AsyncIterable<Made> {
  const { strategy } = item;
  const decisions = new Map<Target, Decision>();
  const decide = async (target: Target): Promise<Decision> => {
    const known = decisions.get(target);
    if (known) return known;
    const decision = await routeFor(step, "write", promptFor(briefing, "", target), target);
    decisions.set(target, decision);
    const place = { path: target.file.path, symbol: target.kind === "file" ? undefined : target.name };
    step.emit({ type: "proposing", attempt: step.attempt(), strategy, level: decision.level, ...place });
    return decision;
  };

  const writer = writerFor(step, briefing, files, decide);
  const made = item.move.onlyDrafts && !drafts.hasTime(strategy) ? {} : await item.move.make(writer);
  const { moves = [] } = made;
  const [edits = [], unlikely = []] = [made.edits, made.drafts].map((each) => each?.map(writer.withHelpers));
  agenda.add(item.target, strategy, moves);
  if (unlikely.length > 0 && drafts.hasTime(strategy)) await decide(item.target);
  // A resumed mission skips the moves that are on the record, and would then never come to this one's further moves.
  const data = moves.length > 0 ? `${item.id} first` : item.id;
  async function* offer(candidates: readonly (readonly Change[] | undefined)[]): AsyncIterable<Made> {
    for await (const changes of screening.sift(candidates.filter((edit) => edit !== undefined))) {
      const { level } = [...decisions.values()].at(-1) ?? (await decide(item.target));
      yield { changes, level, strategy, data };
    }
  }

  yield* offer([await drafts.pick(strategy, unlikely, writer), ...edits.filter((edit) => drafts.isOpen(edit))]);
  // Only now that all of those have failed, since what the model wrote is the plainer patch.
  yield* offer([await drafts.pickAdapted([...edits, ...unlikely], writer)]);
}

/** What the mission has written towards a feature. Its next step may have to use that, suspect or not. */
function writtenSoFar(files: readonly SourceFile[], clues: Clues): Target[] {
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
