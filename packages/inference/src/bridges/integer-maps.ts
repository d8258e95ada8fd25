import { rounded, timesTurned } from "../blocks/integer-product.js";
import { turned } from "../export/turn.js";
import { Graph } from "../onnx/graph.js";
import { serialise } from "../onnx/serialise.js";
import { Session, type SessionOptions } from "../runtime/session.js";
import type { Matrix } from "./matrix.js";

/** A linear map with a bias, turned and rounded as a dual export's matrices are. */
export interface IntegerMap {
  codes: Int8Array;
  scales: Float32Array;
  bias: Float32Array;
}

/** From weights with a row for each input, and a last one for the bias. */
export function toIntegerMap({ values, columns }: Matrix): IntegerMap {
  const inputs = values.length / columns - 1;
  const byOutput = new Float32Array(inputs * columns);
  for (let row = 0; row < inputs; row++) {
    for (let column = 0; column < columns; column++) byOutput[column * inputs + row] = values[row * columns + column]!;
  }
  return { ...turned(byOutput, inputs), bias: values.slice(-columns) };
}

/** A graph in memory is copied twice on its way to ONNX Runtime, and may not pass 2 GB. */
const GRAPH_BYTES = 128e6;

/** With `last`, a map is applied only to so many last rows. */
type Wanted = IntegerMap & { last?: number };

/** Some maps of one input, loaded. Their weights are constants of the graphs, which the kernel then packs only once. */
export class IntegerMaps {
  private constructor(
    private readonly sessions: readonly Session[],
    private readonly count: number,
  ) {}

  static async open(maps: readonly Wanted[], options: SessionOptions): Promise<IntegerMaps> {
    const sessions: Session[] = [];
    let [graph, bytes] = [new Graph("maps"), 0];
    for (const [index, map] of maps.entries()) {
      addMap(graph, String(index), map);
      bytes += map.codes.length;
      if (bytes < GRAPH_BYTES && index < maps.length - 1) continue;
      sessions.push(await Session.fromBytes(serialise(graph), { ...options, arena: true }));
      [graph, bytes] = [new Graph("maps"), 0];
    }
    return new IntegerMaps(sessions, maps.length);
  }

  /** What each map makes of the rows. */
  async apply({ values, columns }: Matrix): Promise<Float32Array[]> {
    const outputs: Record<string, Float32Array> = {};
    for (const session of this.sessions)
      Object.assign(outputs, await session.run({ x: [values, [1, values.length / columns, columns]] }));
    return Array.from({ length: this.count }, (_, index) => outputs[index]!);
  }

  async release(): Promise<void> {
    for (const session of this.sessions) await session.release();
  }
}

function addMap(graph: Graph, name: string, { codes, scales, bias, last }: Wanted): void {
  const [inputs, outputs] = [codes.length / bias.length, bias.length];
  const all = graph.input("x", [1, "tokens", inputs]);
  const x = last ? graph.slice(all, 1, -last) : all;
  const matrix = graph.constant(`${name}.codes`, "int8", [inputs, outputs], codes);
  const columnScales = graph.floats(`${name}.scales`, [outputs], scales);
  const shifts = graph.floats(`${name}.bias`, [outputs], bias);
  const product = timesTurned(graph, rounded(graph, x, inputs), [matrix, columnScales]);
  graph.output(name, graph.op("Add", [product, shifts]), [1, `rows of ${name}`, outputs]);
}
