/** How many tokens of scratch each level may write before it answers. */
export interface ScratchBudgets {
  L0: number;
  L1: number;
  L2: number;
  /** What L2 gets on top, after a concrete failure. */
  recovery: number;
}

/** The default budgets. They are small, since thought gained the default model little. */
export const SCRATCH: Readonly<ScratchBudgets> = { L0: 0, L1: 24, L2: 32, recovery: 32 };

/** For a capable model that leads, whose thought takes paragraphs. They are set by judgement: none was run to fit them. */
const SCRATCH_TO_LEAD: Readonly<ScratchBudgets> = { L0: 0, L1: 256, L2: 1024, recovery: 1024 };

export function defaultScratch({ leads }: { leads?: boolean }): ScratchBudgets {
  return leads ? SCRATCH_TO_LEAD : SCRATCH;
}
