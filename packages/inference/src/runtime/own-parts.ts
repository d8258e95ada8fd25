import { createHash } from "node:crypto";
import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { GROUP_COUNT } from "@cape-r/depth-router";
import { type Bridge, slotsAbove, stateRows } from "../bridges/bridge.js";
import { InferenceError } from "../errors.js";
import type { Manifest } from "../export/manifest.js";
import { OwnGraph } from "./own-graph.js";
import type { Bridges } from "./reader.js";
import { EXITS } from "./sequence.js";
import type { SessionOptions } from "./session.js";

/** A head or a bridge of the caller's own. Without a file, it is a function that waits on the main thread. */
export interface OwnPart {
  role: "head" | "bridge";
  /** In groups. */
  depth: number;
  file?: string;
}

/** What goes to the main thread for a function, and what comes back. */
export interface PartCall {
  part: number;
  hidden: Float32Array;
}
export type PartReply = Float32Array | { problem: string };

/** Takes hidden states, end to end, to as many rows. */
export type Predict = (hidden: Float32Array) => Promise<Float32Array>;

const TEST_ROWS = 4;

/** The caller's own heads and bridges, as the worker runs them. */
export class OwnParts {
  readonly heads = new Map<number, Predict>();
  /** For each part, a digest of what it makes of fixed inputs. A function has no bytes that would say when it changes. */
  readonly digests: string[] = [];
  private readonly bridges = new Map<number, Predict>();
  private readonly graphs: OwnGraph[] = [];

  constructor(
    private readonly manifest: Manifest,
    private readonly session: SessionOptions,
  ) {}

  /** Each part is tried as it is opened, so that a wrong one is refused before any prompt is read. */
  async open(parts: readonly OwnPart[], port: MessagePort): Promise<void> {
    const testRows = new Float32Array(TEST_ROWS * this.manifest.hidden).map((_, i) => Math.sin(i * i));
    for (const [i, part] of parts.entries()) {
      const predict = this.checked(part, part.file ? await this.fromFile(part.file) : fromMainThread(i, port));
      const output = await predict(testRows);
      this.digests.push(createHash("sha256").update(output).digest("hex").slice(0, 16));
      (part.role === "head" ? this.heads : this.bridges).set(part.depth, predict);
    }
  }

  /** The fitted bridges with these in their place. With neither kind of head, an exit leads straight into the model's own. */
  over(fitted?: { digest: string; at: ReadonlyMap<number, Bridge> }): Bridges {
    const at = EXITS.map((depth) => {
      const [base, head, bridge] = [fitted?.at.get(depth), this.heads.get(depth), this.bridges.get(depth)];
      const toHead: Bridge["toHead"] = async (hidden) => head?.(hidden) ?? base?.toHead(hidden) ?? hidden;
      const toState: Bridge["toState"] = async (hidden, position) =>
        bridge ? stateRows(this.manifest, depth, await bridge(hidden), position) : base!.toState(hidden, position);
      return [depth, { toHead, toState }] as const;
    });
    return { digest: [fitted?.digest ?? [], this.digests].flat().join(" "), at: new Map(at) };
  }

  async release(): Promise<void> {
    for (const graph of this.graphs) await graph.release();
  }

  private async fromFile(file: string): Promise<Predict> {
    const { hidden: width } = this.manifest;
    const graph = await OwnGraph.open(file, ["hidden"], this.session);
    this.graphs.push(graph);
    return (hidden) => graph.run({ hidden: [hidden, [hidden.length / width, width]] });
  }

  private checked({ role, depth }: OwnPart, predict: Predict): Predict {
    const { manifest } = this;
    const slots = role === "head" ? [{ width: manifest.hidden }] : slotsAbove(manifest, depth);
    const wanted = slots.reduce((sum, { width }) => sum + width, 0);
    const refuse = (problem: string): never => {
      throw new InferenceError("invalid-option", `The ${role} at group ${depth} ${problem}.`);
    };
    if (wanted === 0)
      refuse(`has nothing to predict in groups ${depth + 1} to ${GROUP_COUNT} of this model. Leave it out`);
    return async (hidden) => {
      const output = await predict(hidden);
      const given = (output.length * manifest.hidden) / hidden.length;
      if (given !== wanted) refuse(`gave ${given} numbers for a token. Make it give ${wanted}`);
      return output.every(Number.isFinite) ? output : refuse("gave a number that is not finite. Correct it");
    };
  }
}

function fromMainThread(part: number, port: MessagePort): Predict {
  return async (hidden) => {
    // A view would be sent with the whole buffer that it lies in.
    port.postMessage({ part, hidden: hidden.slice() } satisfies PartCall);
    const [reply] = (await once(port, "message")) as [PartReply];
    if (reply instanceof Float32Array) return reply;
    throw new InferenceError("invalid-option", reply.problem);
  };
}
