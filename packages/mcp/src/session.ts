import {
  type Contract,
  type ContractInput,
  narrowContract,
  type Problem,
  parseContract,
  unsetLimits,
  widenings,
} from "@cape-r/contract-ir";
import type { Model, RunOptions } from "@cape-r/executor";
import { type Fabric, hasRecord, type MissionState, openFabric } from "@cape-r/state-fabric";
import { realRoot } from "@cape-r/workspace";
import { McpRefusal } from "./errors.js";
import { Jobs } from "./jobs.js";

/** What the operator decides. No call can change any of it. */
export interface McpOptions extends Pick<RunOptions, "mode"> {
  /** The one tree that clients work on. */
  root: string;
  /** The widest contract that a client can have: parsed, or anything that `parseContract` takes. */
  ceiling: Contract | object | string;
  /** A model, or a way to load one, which is used once, when a mission first needs it. */
  model: Model | (() => Promise<Model>);
  /** A second model, or a way to load it once, which takes over a mission when the first runs out. */
  escalate?: Model | (() => Promise<Model>);
}

/** What all calls share: the tree, the ceiling and the models. Tools reach contracts and missions only through it. */
export class Session {
  readonly root: string;
  readonly ceiling: Contract;
  /** Who works on every mission. */
  readonly models: Pick<RunOptions, "model" | "escalate" | "mode">;
  readonly jobs = new Jobs();
  /** The ceiling without its questions, which an amendment may have settled. */
  readonly #settled: Contract;
  readonly #calls = new Set<Promise<unknown>>();
  #lastMission: Promise<unknown> = Promise.resolve();

  constructor({ root, ceiling, model, escalate, mode }: McpOptions) {
    this.root = realRoot(root);
    this.ceiling = parseContract(ceiling, { root: this.root });
    this.#settled = { ...this.ceiling, ambiguities: [] };
    this.models = { model: loadedOnce(model), escalate: escalate && loadedOnce(escalate), mode };
  }

  /** The contract for a client's request. */
  contractFor(request: Partial<ContractInput> = {}): Contract {
    const narrowed = narrowContract(this.ceiling, request);
    if (narrowed.ok) return narrowed.contract;
    throw aboveCeiling(narrowed.problems);
  }

  /** Refuses a contract that a client's answer would amend to more than the ceiling allows. */
  checkAmendment(contract: Contract): void {
    const problems = widenings(this.#settled, contract);
    if (problems.length > 0) throw aboveCeiling(problems);
  }

  /** Whether every contract that a mission has had lies under the ceiling. */
  admits({ contracts }: MissionState): boolean {
    return contracts.every(
      (contract, index) => widenings(index === 0 ? this.ceiling : this.#settled, contract).length === 0,
    );
  }

  /** A mission from the record, unless others began it with rights that clients lack. The refusal quotes none of it. */
  mission(fabric: Fabric, id: string | undefined): MissionState {
    const { state } = fabric.mission(id);
    if (this.admits(state)) return state;
    const next = "The operator can reach it with the cape-r command.";
    throw new McpRefusal("above-ceiling", `${state.id} has a contract that is wider than the operator allows. ${next}`);
  }

  /** Works with the record. A tree that has none gives `undefined`, and is left without one. */
  async withRecord<T>(signal: AbortSignal, work: (fabric: Fabric) => T): Promise<Awaited<T> | undefined> {
    return hasRecord(this.root) ? this.withFabric(signal, work) : undefined;
  }

  async withFabric<T>(signal: AbortSignal, work: (fabric: Fabric) => T): Promise<Awaited<T>> {
    const fabric = await openFabric(this.root, { signal });
    try {
      return await work(fabric);
    } finally {
      fabric.close();
    }
  }

  /** Sets the limits that the ceiling sets and a mission does not, since its mode might raise them past the ceiling. */
  async holdToLimits(
    { id, status, contract, unsetLimits: unset = [] }: MissionState,
    signal: AbortSignal,
  ): Promise<void> {
    const loose = unset.filter((name) => !unsetLimits(this.ceiling).includes(name));
    if (loose.length === 0 || (status !== "running" && status !== "waiting")) return;
    const limits = Object.fromEntries(loose.map((name) => [name, contract.limits[name]]));
    await this.withFabric(signal, (fabric) => fabric.mission(id).amend({ limits }, { signal }));
  }

  /** Missions take turns, so that each starts from the last one's tree, and its clock waits for no other's tokens. */
  inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const turn = this.#lastMission.then(() => {
      signal.throwIfAborted();
      return work();
    });
    this.#lastMission = turn.catch(() => undefined);
    return turn;
  }

  /** Counts a call as under way until it ends. */
  track<T>(call: Promise<T>): Promise<T> {
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  /** Resolves when the calls that are under way have ended. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#calls);
  }
}

/** A load that fails is tried again by the next mission. */
function loadedOnce(source: McpOptions["model"]): () => Promise<Model> {
  let model: Promise<Model> | undefined;
  return () => {
    model ??= Promise.resolve(typeof source === "function" ? source() : source).catch((error: unknown) => {
      model = undefined;
      throw error;
    });
    return model;
  };
}

function aboveCeiling(problems: readonly Problem[]): McpRefusal {
  const lines = problems.slice(0, 10).map(({ message }) => `- ${message}`);
  return new McpRefusal("above-ceiling", ["This asks for more than the operator allows.", ...lines].join("\n"));
}
