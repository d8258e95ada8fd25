import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { type Contract, isHidden } from "@cape-r/contract-ir";
import type { FileChange } from "@cape-r/workspace";
import { configsAbove, SCRIPT, treesOf } from "../compiler/trees.js";
import { stopIfAborted } from "../errors.js";
import type { Subject } from "../proof/prover.js";
import { reachOf } from "../protection/commands.js";
import { smallText } from "../tree.js";
import type { TypeCheck } from "./checker.js";

/** It must fit beside a model. */
const HEAP_MB = 1500;
const COMPILERS = ["tsc", "tsgo", "vue-tsc"];

/** Checks types in a thread, since only that can be stopped when a project takes too much time or memory. */
export class TypeThread {
  readonly #known = new Map<string, TypeCheck | undefined>();
  #worker: Worker | undefined;
  /** A project that was too much once would be so again. */
  #gaveUp: TypeCheck | undefined;
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly root: string,
    private readonly contract: Contract,
  ) {}

  async check({ changes, revision }: Subject, seconds: number, signal: AbortSignal): Promise<TypeCheck | undefined> {
    if (!this.#applies(changes)) return undefined;
    const result = this.#last.then(async () => {
      if (!this.#known.has(revision))
        this.#known.set(revision, this.#gaveUp ?? (await this.#ask(changes, seconds, signal)));
      return structuredClone(this.#known.get(revision));
    });
    this.#last = result.catch(() => {});
    return result;
  }

  stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** Where a criterion runs the project's own compiler, that has the last word. */
  #applies(changes: readonly FileChange[]): boolean {
    const { root, after, changed } = treesOf(this.root, [], changes, (path) => isHidden(this.contract, path));
    if (!changed.some((path) => SCRIPT.test(path) && configsAbove(after, root, path).length > 0)) return false;
    const commands = this.contract.criteria.flatMap((criterion) => ("run" in criterion ? criterion.run : []));
    const { tools } = reachOf(commands, (path) => smallText(root, path) || undefined);
    return !COMPILERS.some((name) => tools.has(name));
  }

  async #ask(changes: readonly FileChange[], seconds: number, signal: AbortSignal): Promise<TypeCheck | undefined> {
    const timeUp = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      this.#worker ??= new Worker(createRequire(import.meta.url).resolve("#types-worker"), {
        workerData: { root: this.root, contract: this.contract },
        resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
        // The parent's flags, such as a loader, are about the parent's own entry point.
        execArgv: [],
      });
      this.#worker.postMessage(changes);
      this.#worker.ref();
      const [found] = await once(this.#worker, "message", { signal: AbortSignal.any([signal, timeUp]) });
      this.#worker?.unref();
      return found as TypeCheck | undefined;
    } catch (error) {
      // With no listener, an error that is already on its way would end the process.
      this.#worker?.on("error", () => {});
      this.stop();
      stopIfAborted(signal);
      const why = timeUp.aborted ? `took over ${Math.ceil(seconds)} s.` : `stopped: ${(error as Error).message}`;
      this.#gaveUp = { errors: [], unchecked: `The compiler ${why}` };
      return this.#gaveUp;
    }
  }
}
