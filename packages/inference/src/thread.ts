import { createRequire } from "node:module";
import { MessagePort, parentPort, Worker } from "node:worker_threads";
import { outOfMemory, receiveError, type SentError, sendError } from "./errors.js";

type Methods = Record<string, (...args: never[]) => Promise<unknown>>;
type Reply = { value: unknown } | { error: SentError };

/** Calls the methods of a worker thread, one at a time. An idle thread does not keep the process alive. */
export class Thread<Api extends Methods> {
  private readonly worker: Worker;
  private crash?: Error;
  private pending?: { resolve(reply: Reply): void; reject(error: Error): void };

  constructor(entry: "#export-worker" | "#runtime-worker") {
    // The parent's flags, such as `--input-type` or a loader, are about the parent's own entry point.
    this.worker = new Worker(createRequire(import.meta.url).resolve(entry), { execArgv: [] });
    this.worker.on("message", (reply: Reply) => this.pending?.resolve(reply));
    this.worker.on("error", (error: Error) => {
      this.crash = outOfMemory(error) ?? error;
    });
    this.worker.on("exit", (status) => {
      this.crash ??= new Error(`A worker thread ended with status ${status}.`);
      this.pending?.reject(this.crash);
    });
    this.worker.unref();
  }

  async call<Name extends keyof Api>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.crash) throw this.crash;
    this.worker.ref();
    try {
      this.worker.postMessage(
        { name, args },
        (args as unknown[]).filter((each) => each instanceof MessagePort),
      );
      const reply = await new Promise<Reply>((resolve, reject) => {
        this.pending = { resolve, reject };
      });
      if ("error" in reply) throw receiveError(reply.error);
      return reply.value as Awaited<ReturnType<Api[Name]>>;
    } finally {
      this.pending = undefined;
      this.worker.unref();
    }
  }

  /** Only between calls: ending a thread while ONNX Runtime runs in it would abort the process. */
  async end(): Promise<void> {
    this.worker.ref();
    await this.worker.terminate();
  }
}

/** The worker's side of a {@link Thread}. */
export function serve(api: Methods): void {
  parentPort?.on("message", async ({ name, args }: { name: string; args: never[] }) => {
    const reply: Reply = await api[name]!(...args).then(
      (value) => ({ value }),
      (error) => ({ error: sendError(error) }),
    );
    // A large array is made for its caller alone, so it is handed over and not copied.
    const handed = "value" in reply && reply.value instanceof Float32Array ? [reply.value.buffer as ArrayBuffer] : [];
    parentPort?.postMessage(reply, handed);
  });
}
