import { DepthError, requireEach, show } from "./errors.js";

/** One held-out case: how sure the gate was, and whether full depth then said the same. */
export interface Trial {
  confidence: number;
  agrees: boolean;
}

/** What the trials show about a gate. */
export interface Certificate {
  /** The least confidence at which a call may exit. Null if none could be certified: the gate stays shut. */
  threshold: number | null;
  /** The share of exits that may disagree with full depth. */
  risk: number;
  /** The chance that the trials were lucky, and the true share is higher. */
  doubt: number;
  trials: number;
  /** How many of the trials reach the threshold, and how many of those disagree. */
  exits: number;
  disagreements: number;
}

/**
 * Learn-then-Test: tries thresholds from strict to loose with an exact binomial test, and stops at the first that fails.
 * The order is fixed before any outcome is looked at, so the many tests need no correction.
 */
export function certify(trials: readonly Trial[], bounds: { risk: number; doubt?: number }): Certificate {
  const { risk, doubt = 0.05 } = { ...bounds };
  for (const [name, value] of Object.entries({ risk, doubt })) {
    if (typeof value === "number" && value > 0 && value < 1) continue;
    throw new DepthError("invalid-argument", `${name} is ${show(value)}. Give a number between 0 and 1.`);
  }
  requireEach(
    "trials",
    trials,
    isTrial,
    "Give each a number as `confidence` and a boolean as `agrees`, as trialsOf does.",
  );
  const ranked = trials.toSorted((a, b) => b.confidence - a.confidence);
  let certificate: Certificate = { threshold: null, risk, doubt, trials: trials.length, exits: 0, disagreements: 0 };
  let disagreements = 0;
  let allowed = -1;
  for (const [index, { confidence, agrees }] of ranked.entries()) {
    const exits = index + 1;
    disagreements += Number(!agrees);
    if (confidence === ranked[exits]?.confidence) continue;
    // Only where one more disagreement becomes affordable. A test in between could fail, and never pass more easily.
    const before = allowed;
    while (chanceOfAtMost(allowed + 1, exits, risk) <= doubt) allowed++;
    if (allowed === before && exits < ranked.length) continue;
    if (disagreements > allowed) break;
    certificate = { ...certificate, threshold: confidence, exits, disagreements };
  }
  return certificate;
}

function isTrial({ confidence, agrees }: Trial): boolean {
  return typeof confidence === "number" && !Number.isNaN(confidence) && [0, 1].includes(Number(agrees));
}

/** The binomial distribution's lower tail. Its terms are found as logarithms, since the first ones underflow. */
function chanceOfAtMost(events: number, trials: number, chance: number): number {
  let term = trials * Math.log1p(-chance);
  let sum = Math.exp(term);
  for (let k = 1; k <= Math.min(events, trials); k++) {
    term += Math.log(((trials - k + 1) / k) * (chance / (1 - chance)));
    sum += Math.exp(term);
  }
  return sum;
}
