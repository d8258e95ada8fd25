import { Graph } from "../onnx/graph.js";
import { serialise } from "../onnx/serialise.js";
import { type Feed, Session, type SessionOptions } from "../runtime/session.js";

/** Row after row. */
export interface Matrix {
  values: Float32Array;
  columns: number;
}

export function rowsOf({ values, columns }: Matrix): number {
  return values.length / columns;
}

/** The matrices side by side. */
export function joinColumns(parts: readonly Matrix[]): Matrix {
  const columns = parts.reduce((sum, part) => sum + part.columns, 0);
  const rows = parts[0] ? rowsOf(parts[0]) : 0;
  const values = new Float32Array(rows * columns);
  let left = 0;
  for (const { values: source, columns: width } of parts) {
    for (let row = 0; row < rows; row++)
      values.set(source.subarray(row * width, (row + 1) * width), row * columns + left);
    left += width;
  }
  return { values, columns };
}

/** The reverse of {@link joinColumns}. */
export function splitColumns(whole: Matrix, widths: readonly number[]): Float32Array[] {
  const rows = rowsOf(whole);
  let left = 0;
  return widths.map((width) => {
    const part = new Float32Array(rows * width);
    for (let row = 0, at = left; row < rows; row++, at += whole.columns) {
      part.set(whole.values.subarray(at, at + width), row * width);
    }
    left += width;
    return part;
  });
}

/** Matrix products, on ONNX Runtime's kernels. They are some fifty times faster than a loop in JavaScript. */
export class Products {
  private constructor(
    private readonly plain: Session,
    private readonly transposed: Session,
  ) {}

  static async open(options: SessionOptions): Promise<Products> {
    const open = (transA: number): Promise<Session> => {
      const graph = new Graph("product");
      const factors = ["a", "b"].map((name) => graph.input(name, [`${name} rows`, `${name} columns`]));
      graph.output("output", graph.op("Gemm", factors, { transA }), ["rows", "columns"]);
      return Session.fromBytes(serialise(graph), options);
    };
    return new Products(await open(0), await open(1));
  }

  /** `a` times `b`. */
  times(a: Matrix, b: Matrix): Promise<Matrix> {
    return multiply(this.plain, a, b);
  }

  /** The transpose of `a`, times `b`. */
  transposeTimes(a: Matrix, b: Matrix): Promise<Matrix> {
    return multiply(this.transposed, a, b);
  }

  async release(): Promise<void> {
    for (const each of [this.plain, this.transposed]) await each.release();
  }
}

async function multiply(session: Session, a: Matrix, b: Matrix): Promise<Matrix> {
  const feed = (matrix: Matrix): Feed => [matrix.values, [rowsOf(matrix), matrix.columns]];
  return { values: (await session.run({ a: feed(a), b: feed(b) })).output!, columns: b.columns };
}
