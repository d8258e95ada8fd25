import { setMaxListeners } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { InferenceError } from "../errors.js";
import { Thread } from "../thread.js";
import type { Probe, Probed } from "./inspect.js";
import type { OwnPart } from "./own-parts.js";
import { Turn } from "./turn.js";
import type { RuntimeApi, Setup } from "./worker.js";

/** The main thread's handle on the network. Calls take turns, since they share its cores and its one sequence. */
export class Runtime {
  private readonly thread = new Thread<RuntimeApi>("#runtime-worker");
  private readonly aborted = new Int32Array(new SharedArrayBuffer(4));
  private readonly disposal = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();
  private ended?: Promise<void>;
  private interrupt?: () => void;

  constructor() {
    // Each call that waits for its turn listens to it.
    setMaxListeners(0, this.disposal.signal);
  }

  async load(setup: Omit<Setup, "aborted">, signal?: AbortSignal): Promise<void> {
    await this.inTurn(signal, () => this.thread.call("load", { ...setup, aborted: this.aborted }));
  }

  /** Runs `work` with the network to itself. What it read goes to the cache afterwards, even if it was stopped. */
  take<T>(signal: AbortSignal | undefined, work: (turn: Turn) => Promise<T>): Promise<T> {
    return this.inTurn(signal, () => work(new Turn(this.thread)).finally(() => this.thread.call("keep")));
  }

  /** The same for work that reads nothing. */
  hold<T>(signal: AbortSignal | undefined, work: (turn: Turn) => Promise<T>): Promise<T> {
    return this.inTurn(signal, () => work(new Turn(this.thread)));
  }

  /** Returns their digests. The worker calls for those that are functions on `port`. */
  useOwnParts(parts: OwnPart[], port: MessagePort, signal?: AbortSignal): Promise<string[]> {
    return this.inTurn(signal, () => this.thread.call("useOwnParts", parts, port));
  }

  /** For what the worker waits on in the middle of a call, and so cannot stop by itself. */
  unlessStopped<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.interrupt = () => reject(new Error("Stopped."));
      if (Atomics.load(this.aborted, 0)) this.interrupt();
      work.then(resolve, reject);
    });
  }

  inspect(probe: Probe, signal?: AbortSignal): Promise<Probed> {
    return this.inTurn(signal, () => this.thread.call("inspect", probe));
  }

  /** Whether the file was sound. */
  useBridges(file: string, digest: string): Promise<boolean> {
    return this.inTurn(undefined, () => this.thread.call("useBridges", file, digest));
  }

  /** Fits bridges to the texts, and writes them to `file`. Returns its digest. */
  fitBridges(
    texts: readonly (readonly number[])[],
    file: string,
    { signal, onRead }: { signal?: AbortSignal; onRead(tokens: number): void },
  ): Promise<string> {
    return this.inTurn(signal, async () => {
      await this.thread.call("startFit");
      try {
        for (const tokens of texts) {
          await this.thread.call("fitTo", tokens);
          onRead(tokens.length);
        }
        return await this.thread.call("saveFit", file);
      } finally {
        await this.thread.call("endFit");
      }
    });
  }

  stats(): ReturnType<RuntimeApi["stats"]> {
    return this.inTurn(undefined, () => this.thread.call("stats"));
  }

  dispose(): Promise<void> {
    this.disposal.abort(new InferenceError("disposed", "This model was disposed. Load it again to use it."));
    // A thread that has crashed has nothing left to release, and its calls have already said why.
    const end = (): Promise<void> => this.thread.end();
    this.ended ??= this.queue.then(() => this.thread.call("release")).then(end, end);
    return this.ended;
  }

  private stopRunning(): void {
    Atomics.store(this.aborted, 0, 1);
    this.interrupt?.();
  }

  private inTurn<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    const signals = signal ? [signal, this.disposal.signal] : [this.disposal.signal];
    const earlier = this.queue;
    return new Promise((resolve, reject) => {
      let running = false;
      const reason = (): unknown => signals.find(({ aborted }) => aborted)?.reason;
      // A call that is still waiting leaves at once; a running one, when the worker is next between two graphs.
      const stop = (): unknown => (running ? this.stopRunning() : reject(reason()));
      for (const each of signals) each.addEventListener("abort", stop);
      if (reason()) stop();

      this.queue = earlier
        .then(() => {
          for (const each of signals) each.throwIfAborted();
          running = true;
          Atomics.store(this.aborted, 0, 0);
          return work();
        })
        .then(resolve, (error) => reject(reason() ?? error))
        .finally(() => {
          for (const each of signals) each.removeEventListener("abort", stop);
        });
    });
  }
}
