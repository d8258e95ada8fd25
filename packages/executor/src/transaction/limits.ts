import type { Limits } from "@cape-r/contract-ir";
import type { MissionState, Usage } from "@cape-r/state-fabric";
import type { MissionView } from "../source/files.js";
import { nextAttempt, pairRuns, sinceProgress } from "./repair.js";

/** Thrown when a proposer can do no more, even in the middle of a step. Another may take over. */
export class LimitReached extends Error {}

/** How much of the limits that only run down has been used. */
export type Spent = Pick<Limits, "transactions" | "tokens" | "seconds">;

/** Where one proposer's part of a mission begins, and what it may use. */
export interface Share {
  from: Spent;
  /** The proposer's own limits, for those that the contract leaves unset. */
  suited?: Partial<Limits>;
  /** Whether another model may follow, for which something must be left. */
  followed: boolean;
}

// The longest delay that a timer takes.
const MAX_DELAY_MS = 2 ** 31 - 1;

export function spentIn({ transactions, usage, elapsedMs }: MissionState): Spent {
  return { transactions: transactions.length, tokens: tokensIn(usage), seconds: elapsedMs / 1000 };
}

/** Tokens that came from the cache cost nothing, and do not count against the limit. */
export function tokensIn(usage: Pick<Usage, "promptTokens" | "cachedTokens" | "outputTokens">): number {
  return usage.promptTokens - usage.cachedTokens + usage.outputTokens;
}

/**
 * A limit that the contract sets holds for the whole mission, and a model that may be followed gets half of what is
 * left. One that it leaves unset suits the proposer, and starts afresh for each. Repairs are always each proposer's own.
 */
export function limitsFor(
  { contract: { limits }, unsetLimits = [], transactions }: MissionState,
  share: Share,
): Limits {
  const used = { ...share.from, transactions: pairRuns(transactions.slice(0, share.from.transactions)).counted.length };
  const own = (key: keyof Limits): number => (unsetLimits.includes(key) && share.suited?.[key]) || limits[key];
  const left = (key: keyof Spent): number =>
    unsetLimits.includes(key) ? own(key) : Math.max(0, limits[key] - used[key]) / (share.followed ? 2 : 1);
  return {
    ...{ repairs: own("repairs"), candidates: own("candidates") },
    ...{ transactions: Math.ceil(left("transactions")), tokens: Math.ceil(left("tokens")), seconds: left("seconds") },
  };
}

/** Holds one proposer to its limits. */
export class Allowance {
  /** Aborted by the caller, or when the time is up. */
  readonly signal: AbortSignal;
  private readonly timeUp = new AbortController();
  private timer?: NodeJS.Timeout;
  private limits: Limits;
  /** The moment from which its time counts. */
  private began: number;
  private tokens: number;

  constructor(
    private readonly mission: MissionView,
    private readonly share: Share,
    signal?: AbortSignal,
  ) {
    const spent = spentIn(mission.state);
    this.signal = signal ? AbortSignal.any([signal, this.timeUp.signal]) : this.timeUp.signal;
    this.limits = limitsFor(mission.state, share);
    this.began = performance.now() - (spent.seconds - share.from.seconds) * 1000;
    this.tokens = spent.tokens - share.from.tokens;
    this.startClock();
  }

  get outOfTime(): LimitReached | undefined {
    return this.timeUp.signal.reason;
  }

  get secondsLeft(): number {
    return Math.max(0, this.limits.seconds - (performance.now() - this.began) / 1000);
  }

  /** The transactions that the proposer has made. */
  get transactions(): MissionState["transactions"] {
    return this.mission.state.transactions.slice(this.share.from.transactions);
  }

  get history(): MissionState["transactions"] {
    return sinceProgress(this.transactions);
  }

  get attempt(): number {
    return nextAttempt(this.transactions, this.limits);
  }

  get isLastAttempt(): boolean {
    return this.attempt >= this.limits.repairs;
  }

  /** Takes a proposer's own limits, once it is known which proposer that is. */
  suit(suited: Partial<Limits> | undefined): void {
    this.limits = limitsFor(this.mission.state, { ...this.share, suited });
    this.startClock();
  }

  /** Throws unless there is room for another transaction. */
  demandTransaction(): void {
    const { repairs, transactions } = this.limits;
    if (pairRuns(this.transactions).counted.length >= transactions) throw this.ranOut("transactions");
    if (this.attempt > repairs)
      throw new LimitReached(`No edit passed, after ${repairs} ${repairs === 1 ? "repair" : "repairs"}.`);
  }

  /** How many tokens would be left to write after reading so many. It throws if none would. */
  roomAfter(tokens: number): number {
    const room = this.limits.tokens - this.tokens - tokens;
    if (room <= 0) throw this.ranOut("tokens");
    return room;
  }

  spend(tokens: number): void {
    this.tokens += tokens;
  }

  /** Stops the clock for work that is not the mission's, such as a model's first download and export. */
  async untimed<T>(work: () => Promise<T>): Promise<T> {
    const start = performance.now();
    this.stopClock();
    const result = await work();
    this.began += performance.now() - start;
    this.startClock();
    return result;
  }

  stopClock(): void {
    clearTimeout(this.timer);
  }

  private startClock(): void {
    const delay = this.secondsLeft * 1000;
    this.stopClock();
    this.timer = setTimeout(() => this.timeUp.abort(this.ranOut("seconds")), Math.min(delay, MAX_DELAY_MS));
  }

  private ranOut(key: keyof Spent): LimitReached {
    const { contract, unsetLimits } = this.mission.state;
    const [limit, whole] = [this.limits[key], contract.limits[key]];
    if (limit === whole) return new LimitReached(`The contract's ${limit} ${key} ran out.`);
    return new LimitReached(
      unsetLimits?.includes(key)
        ? `The default of ${limit} ${key} ran out.`
        : `This model's share of the contract's ${whole} ${key} ran out.`,
    );
  }
}
