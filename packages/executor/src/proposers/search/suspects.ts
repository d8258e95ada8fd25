import { declaration, idOf, MAX_TARGET_CHARACTERS, type Suspect, type Target, wholeFile } from "../../locate/target.js";
import { windowsOf } from "../../locate/windows.js";
import type { Step } from "../../proposer.js";
import { lineAt, readSource, type SourceFile } from "../../source/files.js";
import { fromRoot } from "../../source/paths.js";
import type { Agenda } from "./agenda.js";

/** The weight of a place that the model reads or names, beside the first suspect's. Set by judgement. */
const CHOSEN_SHARE = 0.7;
/** But a small model reads at random, so beside what coverage has found, a place that it only reads counts for little. */
const BROWSED_SHARE = 0.15;
/** As many as there are suspects at the start. */
const MOST_AT_ONCE = 8;

/** The places that may be edited: those that were found, and those that the model comes to read or name. */
export class Suspects {
  /** Those that weigh little until the model names them. */
  private readonly browsed = new Set<Suspect>();

  constructor(
    private readonly step: Step,
    private readonly agenda: Agenda,
    /** Both lists grow. */
    private readonly all: Suspect[],
    private readonly files: SourceFile[],
    private readonly isTraced: boolean,
  ) {}

  /** Takes in what the model has read and may edit. Of a long file it has seen the outline or a page, and no more. */
  async includeRead(): Promise<void> {
    const { mission, validator, history } = this.step;
    const share = this.isTraced ? BROWSED_SHARE : CHOSEN_SHARE;
    for (const { ok, action } of history()) {
      if (!ok || action.kind !== "READ") continue;
      const path = fromRoot(mission, action.path);
      const file = validator.writable(path) ? await this.open(path) : undefined;
      if (!file) continue;
      const targets = targetsIn(file, action.symbol);
      if (action.symbol || targets[0]?.kind === "file") this.include(targets, share);
      else if (action.line || file.symbols.length === 0)
        this.include(targets.filter(({ end }) => lineAt(file, end) >= (action.line ?? 1)).slice(0, 1), share);
    }
  }

  /** The suspects that a name means, made suspects if they were not, or why it cannot be edited. */
  async named(name: string): Promise<Suspect[] | string> {
    const known = this.all.filter((suspect) => suspect.name === name);
    const found = known.length > 0 ? known : await this.lookUp(name);
    if (typeof found === "string") return found;
    for (const suspect of found) if (this.browsed.delete(suspect)) suspect.weight *= CHOSEN_SHARE / BROWSED_SHARE;
    const open = found.filter((suspect) => this.agenda.targets.includes(suspect));
    return open.length > 0 ? open : `No way to edit ${name} is left to try. Name another target.`;
  }

  private async lookUp(name: string): Promise<Suspect[] | string> {
    const { mission, validator, signal } = this.step;
    const [first = "", member] = name.split(" # ");
    const path = fromRoot(mission, first);
    const symbol = mission.files().has(path) ? member : name.replace(/\(.*/, "");
    const paths = mission.files().has(path)
      ? [path]
      : (await mission.index.find(symbol ?? "", { signal })).map((each) => each.path);
    const writable = [...new Set(paths)].filter(validator.writable);
    if (paths.length > 0 && writable.length === 0)
      return `The contract lets no edit change ${paths[0]}. Name another target.`;

    const targets: Target[] = [];
    for (const each of writable.slice(0, MOST_AT_ONCE)) {
      const file = await this.open(each);
      if (file) targets.push(...targetsIn(file, symbol));
    }
    return targets.length > 0
      ? this.include(targets)
      : `There is no declaration or text file ${name} to edit. SEARCH for it, or name another target.`;
  }

  /** Gives the suspects for some targets. Of many, those that were suspects already come first. */
  private include(targets: readonly Target[], share = CHOSEN_SHARE): Suspect[] {
    const weight = (this.all[0]?.weight ?? 1) * share;
    const known = new Map(this.all.map((suspect) => [idOf(suspect), suspect]));
    const old = targets.flatMap((target) => known.get(idOf(target)) ?? []);
    const fresh = targets.filter((target) => !known.has(idOf(target))).slice(0, Math.max(0, MOST_AT_ONCE - old.length));
    const added = fresh.map((target) => ({ ...target, weight }));
    this.all.push(...added);
    for (const suspect of added) {
      this.agenda.include(suspect);
      if (share === BROWSED_SHARE) this.browsed.add(suspect);
    }
    return [...old, ...added];
  }

  private async open(path: string): Promise<SourceFile | undefined> {
    const file = this.files.find((each) => each.path === path) ?? (await readSource(this.step.mission, path));
    if (file && !this.files.includes(file)) this.files.push(file);
    return file;
  }
}

/** A file, or its declarations of some name, cut into stretches where they are too long to write whole. */
function targetsIn(file: SourceFile, symbol: string | undefined): Target[] {
  const named = file.symbols.filter(({ name }) => `.${name}`.endsWith(`.${symbol}`));
  const targets = symbol ? named.map((each) => declaration(file, each)) : [wholeFile(file)];
  return targets.flatMap((target) => (target.end - target.start > MAX_TARGET_CHARACTERS ? windowsOf(target) : target));
}
