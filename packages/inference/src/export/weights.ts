import { elementCount, type StoredTensor } from "../checkpoint/checkpoint.js";
import type { Graph, Value } from "../onnx/graph.js";
import type { Conversion } from "./convert.js";
import { type Scheme, storedColumns } from "./storage.js";

// What one conversion holds in memory, whatever the size of the tensor or the model.
const VALUES_PER_CONVERSION = 1 << 22;
// Rows that are stored transposed take a write for each column, unless they are a whole matrix. So more go together.
const VALUES_PER_TRANSPOSITION = 1 << 24;

/** Gives a checkpoint's tensors their place in a graph, and lists the work that will fill those places. */
export class Weights {
  readonly conversions: Conversion[] = [];

  constructor(private readonly graph: Graph) {}

  /** The tensors, stacked along their first axis. */
  floats(tensors: StoredTensor[]): Value {
    const { name, shape } = stacked(tensors);
    const offset = this.graph.reserve(name, "float32", shape);
    this.plan(tensors, (first) => ({ values: offset + first * 4 }));
    return name;
  }

  /** The matrices, stacked and quantised: codes and scales. `flat` codes have no axis for the blocks. */
  quantised(matrices: StoredTensor[], scheme: Scheme, { flat = false } = {}): [Value, Value] {
    const { name: source, shape } = stacked(matrices);
    const [rows = 0, columns = 0] = shape;
    const name = `${source}.int${scheme.bits}x${columns}`;
    const blocks = storedColumns(columns, scheme) / scheme.blockSize;
    const blockBytes = (scheme.blockSize * scheme.bits) / 8;
    const codes = this.graph.reserve(name, "uint8", flat ? [rows, blocks * blockBytes] : [rows, blocks, blockBytes]);
    const scales = this.graph.reserve(`${name}.scales`, "float32", [rows, blocks]);
    this.plan(matrices, (first) => {
      const row = first / columns;
      return {
        scheme,
        codes: codes + row * blocks * blockBytes,
        scales: scales + row * blocks * 4,
      };
    });
    return [name, `${name}.scales`];
  }

  /** The matrices, stacked and turned: their codes, with a column for each row, and each column's scale. */
  turned(matrices: StoredTensor[]): [Value, Value] {
    const { name: source, shape } = stacked(matrices);
    const name = `${source}.turned`;
    const [rows = 0, columns = 0] = shape;
    const codes = this.graph.reserve(name, "int8", [columns, rows]);
    const scales = this.graph.reserve(`${name}.scales`, "float32", [rows]);
    const place = (row: number): Conversion["target"] => ({
      stride: rows,
      codes: codes + row,
      scales: scales + row * 4,
    });
    this.plan(matrices, (first) => place(first / columns), VALUES_PER_TRANSPOSITION);
    return [name, `${name}.scales`];
  }

  /** Cuts the tensors into runs of whole rows. `place` says where the stack's value number `first` goes. */
  private plan(
    tensors: StoredTensor[],
    place: (first: number) => Conversion["target"],
    most = VALUES_PER_CONVERSION,
  ): void {
    let before = 0;
    for (const tensor of tensors) {
      const total = elementCount(tensor.shape);
      const columns = tensor.shape.at(-1) ?? 1;
      const run = Math.ceil(most / columns) * columns;
      for (let first = 0; first < total; first += run) {
        const count = Math.min(run, total - first);
        this.conversions.push({ tensor, first, count, file: this.graph.dataFile, target: place(before + first) });
      }
      before += total;
    }
  }
}

function stacked(tensors: StoredTensor[]): { name: string; shape: number[] } {
  const rows = tensors.reduce((sum, { shape }) => sum + (shape[0] ?? 1), 0);
  return { name: tensors.map(({ name }) => name).join("+"), shape: [rows, ...(tensors[0]?.shape.slice(1) ?? [])] };
}
