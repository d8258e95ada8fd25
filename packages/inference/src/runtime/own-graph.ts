import { InferenceError, outOfMemory } from "../errors.js";
import { type Feed, Session, type SessionOptions } from "./session.js";

/** An ONNX file that was made elsewhere. Its first output is its answer. */
export class OwnGraph {
  private constructor(
    private readonly file: string,
    private readonly session: Session,
  ) {}

  /** `offered` names the inputs that it may take. A graph with one input of another name gets the first. */
  static async open(file: string, offered: readonly string[], options: SessionOptions): Promise<OwnGraph> {
    const session = await Session.onCpu(file, options).catch((error: Error) => {
      throw refusal(file, "does not load as ONNX", error);
    });
    const { inputs } = session;
    if (inputs.length === 1 || inputs.every((name) => offered.includes(name))) return new OwnGraph(file, session);
    await session.release();
    const message = `${file} takes the inputs ${inputs.join(", ")}. Export it with none but ${offered.join(", ")}.`;
    throw new InferenceError("invalid-option", message);
  }

  async run(offered: Record<string, Feed>): Promise<Float32Array> {
    const { file, session } = this;
    const feeds = session.inputs.map((name) => [name, offered[name] ?? Object.values(offered)[0]]);
    const outputs = await session.run(Object.fromEntries(feeds)).catch((error: Error) => {
      const shapes = Object.entries(offered).map(([name, [, shape]]) => `${name} [${shape.join(", ")}]`);
      throw refusal(file, `does not run on the float32 ${shapes.join(", ")}`, error);
    });
    const [output] = Object.values(outputs);
    if (output instanceof Float32Array) return output;
    throw new InferenceError("invalid-option", `The first output of ${file} is not float32. Export it again.`);
  }

  release(): Promise<void> {
    return this.session.release();
  }
}

function refusal(file: string, problem: string, error: Error): InferenceError {
  const cause = error.message.replace(/\s+/g, " ").slice(0, 300);
  const message = `${file} ${problem} (${cause}). Check the path and how it was exported.`;
  return outOfMemory(error) ?? new InferenceError("invalid-option", message);
}
