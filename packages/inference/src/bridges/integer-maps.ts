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

/** Applies such maps to rows of one width. */
export class IntegerProducts {
  private constructor(
    private readonly rounding: Session,
    private readonly product: Session,
  ) {}

  static async open(width: number, options: SessionOptions): Promise<IntegerProducts> {
    const rounding = new Graph("rounding");
    const [codes, scale] = rounded(rounding, rounding.input("x", [1, "tokens", width]), width);
    rounding.output("x.codes", codes, [1, "tokens", width], "uint8");
    rounding.output("x.scale", scale, [1, "tokens", 1]);

    const product = new Graph("product");
    const unbiased = timesTurned(
      product,
      [product.input("x.codes", [1, "tokens", width], "uint8"), product.input("x.scale", [1, "tokens", 1])],
      [product.input("codes", [width, "outputs"], "int8"), product.input("scales", ["outputs"])],
    );
    const output = product.op("Add", [unbiased, product.input("bias", ["outputs"])]);
    product.output("output", output, [1, "tokens", "outputs"]);
    const open = (graph: Graph): Promise<Session> => Session.fromBytes(serialise(graph), options);
    return new IntegerProducts(await open(rounding), await open(product));
  }

  /** What each map makes of `x`, or of its `last` rows. */
  async apply({ values, columns }: Matrix, maps: readonly (IntegerMap & { last?: number })[]): Promise<Float32Array[]> {
    const rows = values.length / columns;
    const x = await this.rounding.run({ x: [values, [1, rows, columns]] });
    const results = [];
    for (const { codes, scales, bias, last = rows } of maps) {
      const count = Math.min(last, rows);
      const { output } = await this.product.run({
        "x.codes": [x["x.codes"]!.subarray(-count * columns), [1, count, columns]],
        "x.scale": [x["x.scale"]!.subarray(-count), [1, count, 1]],
        codes: [codes, [columns, bias.length]],
        scales: [scales, [bias.length]],
        bias: [bias, [bias.length]],
      });
      results.push(output!);
    }
    return results;
  }

  async release(): Promise<void> {
    await this.rounding.release();
    await this.product.release();
  }
}
