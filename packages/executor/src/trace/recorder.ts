import type { Case, Decision } from "@cape-r/depth-router";
import type { MissionEvent } from "../events.js";
import type { Reply, Writing } from "../model.js";
import type { MeteredModel, Reading } from "../proposer.js";

/** What became of the first action that followed a call. */
interface Outcome {
  action: string;
  ok: boolean;
  reasons: string[];
}

/** One call of the model: the decision that it was made under, what it was given, and what it answered. */
export interface Call {
  kind: "generate" | "generateMany" | "think" | "score" | "chat";
  route: Decision;
  request: object;
  /** Absent if the call was stopped. */
  reply?: object;
  /** Absent if no action followed. */
  outcome?: Outcome;
}

/** Follows a mission, and keeps what its trace is to hold. */
export class Recorder {
  readonly calls: Call[] = [];
  readonly cases: (Case & { call: number })[] = [];

  /** The same model, with each of its calls noted. */
  watch(model: MeteredModel): MeteredModel {
    const writing =
      (kind: "generate" | "think") =>
      ({ route, ...reading }: Reading, how: Writing): Promise<Reply> => {
        const { maxTokens, stop, grammar, temperature, seed } = how;
        const call = this.calls.length;
        const onCase = (each: Case): void => {
          // The states are rows of one tensor, and a second model's may have another width.
          if (each.source === (this.cases[0] ?? each).source) this.cases.push({ call, ...each });
        };
        const request = { ...reading, maxTokens, stop, grammar, temperature, seed };
        return this.note({ kind, route, request }, () => model[kind]({ ...reading, route }, { ...how, onCase }));
      };
    return {
      traits: () => model.traits(),
      tokens: model.tokens?.bind(model),
      generate: writing("generate"),
      think: writing("think"),
      generateMany: ({ route, ...reading }, samples) =>
        this.note({ kind: "generateMany", route, request: { ...reading, ...samples } }, async () =>
          model.generateMany?.({ ...reading, route }, samples),
        ),
      score: ({ route, ...reading }, continuation, top) =>
        this.note({ kind: "score", route, request: { ...reading, continuation } }, () =>
          model.score({ ...reading, route }, continuation, top),
        ),
      chat: ({ route, ...request }) =>
        this.note({ kind: "chat", route, request: { turns: [...request.turns] } }, () =>
          model.chat({ ...request, route }),
        ),
    };
  }

  follow(event: MissionEvent): void {
    const outcome = outcomeOf(event);
    if (outcome) for (const call of this.calls) call.outcome ??= outcome;
  }

  private async note<T extends object | undefined>(call: Call, make: () => Promise<T>): Promise<T> {
    this.calls.push(call);
    const reply = await make();
    // The model lacks this kind of call, so none was made.
    if (reply === undefined) this.calls.splice(this.calls.indexOf(call), 1);
    else call.reply = Array.isArray(reply) ? { positions: reply } : reply;
    return reply;
  }
}

function outcomeOf(event: MissionEvent): Outcome | undefined {
  if (event.type === "committed") return { action: "EDIT", ok: true, reasons: [] };
  if (event.type !== "rejected" && event.type !== "acted") return undefined;
  const reasons = event.reasons?.map(({ code }) => code) ?? [];
  return event.type === "acted"
    ? { action: event.action.kind, ok: event.ok, reasons }
    : { action: "EDIT", ok: false, reasons };
}
