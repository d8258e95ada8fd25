import type { Proposer } from "../../proposer.js";
export class UnreadableReplies extends Error {}
export const agent: Proposer = { name: "agent", async *propose() {} };
