import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";

/** What a graph's `.onnx` file says of its nodes, and of the tensors that lie in its data file. */
export interface GraphOutline {
  nodes: { operator: string; inputs: string[]; outputs: string[] }[];
  weights: { name: string; shape: number[] }[];
}

const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Reads back what `serialise` wrote, by the field numbers of onnx.proto. */
export function parseGraph(file: Uint8Array): GraphOutline {
  const graph = new Message(new Message(file).bytes(7)[0]!);
  const nodes = graph.messages(1).map((node) => ({
    operator: text(node.bytes(4)[0]!),
    inputs: node.bytes(1).map(text),
    outputs: node.bytes(2).map(text),
  }));
  const external = graph.messages(5).filter((tensor) => tensor.bytes(13).length > 0);
  return { nodes, weights: external.map((tensor) => ({ name: text(tensor.bytes(8)[0]!), shape: tensor.numbers(1) })) };
}

/** A protobuf message. Each field is taken for a repeated one. */
class Message {
  private readonly fields: [field: number, value: number | Uint8Array][] = [];

  constructor(bytes: Uint8Array) {
    for (const reader = new BinaryReader(bytes); reader.pos < reader.len; ) {
      const [field, type] = reader.tag();
      if (type === WireType.Varint) this.fields.push([field, Number(reader.int64())]);
      else if (type === WireType.LengthDelimited) this.fields.push([field, reader.bytes()]);
      else reader.skip(type);
    }
  }

  numbers(field: number): number[] {
    return this.fields.flatMap(([each, value]) => (each === field && typeof value === "number" ? [value] : []));
  }

  bytes(field: number): Uint8Array[] {
    return this.fields.flatMap(([each, value]) => (each === field && typeof value !== "number" ? [value] : []));
  }

  messages(field: number): Message[] {
    return this.bytes(field).map((bytes) => new Message(bytes));
  }
}
