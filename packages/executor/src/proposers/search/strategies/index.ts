import { ask } from "./ask.js";
import { branch } from "./branch.js";
import { detour } from "./detour.js";
import { retry } from "./retry.js";
import { rewrite } from "./rewrite.js";
import type { Strategy } from "./strategy.js";
import { together } from "./together.js";

/** The strategies that a mission uses unless it is given others. */
export const STRATEGIES: readonly Strategy[] = [ask, branch, rewrite, together, retry, detour];
