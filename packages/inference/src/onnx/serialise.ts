import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import type { Attribute, DataType, Graph, Initializer, Node, Port, Value } from "./graph.js";

const IR_VERSION = 11;
const OPSETS = { "": 23, "com.microsoft": 1 };
const ELEMENT_TYPES: Record<DataType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, string: 3, ints: 7 };
const EXTERNAL = 1;

/** A protobuf message, by the field numbers of onnx.proto. A list is a repeated field. */
type Message = { [field: number]: Field | Field[] };
type Field = number | string | Uint8Array | Float32Array | Message;

/** The bytes of a graph's `.onnx` file. */
export function serialise(graph: Graph): Uint8Array {
  const model: Message = {
    1: IR_VERSION,
    2: "cape-r",
    7: {
      1: graph.nodes.map((each) => node(each, graph)),
      2: graph.name,
      5: [...graph.initializers.values()].map((tensor) => initializer(tensor, graph.dataFile)),
      11: graph.inputs.map(port),
      12: graph.outputs.map(port),
    },
    8: Object.entries(OPSETS).map(([domain, version]) => ({ 1: domain, 2: version })),
  };
  return write(new BinaryWriter(), model).finish();
}

function node({ operator, inputs, outputs, attributes }: Node, graph: Graph): Message {
  const [type = "", domain = ""] = operator.split(":").reverse();
  const fields = Object.entries(attributes).map(([name, value]) => ({ 1: name, ...attribute(value) }));
  const named = (values: Value[]): string[] => values.map((value) => graph.nameOf(value));
  return { 1: named(inputs), 2: named(outputs), 4: type, 5: fields, 7: domain };
}

function attribute(value: Attribute): Message {
  if (typeof value === "number") return { 3: value, 20: ATTRIBUTE_TYPES.int };
  if (typeof value === "string") return { 4: value, 20: ATTRIBUTE_TYPES.string };
  if (Array.isArray(value)) return { 8: value, 20: ATTRIBUTE_TYPES.ints };
  return { 2: Float32Array.of(value.float), 20: ATTRIBUTE_TYPES.float };
}

function initializer({ name, type, shape, data }: Initializer, location: string): Message {
  const tensor = { 1: shape, 2: ELEMENT_TYPES[type], 8: name };
  if (data instanceof Uint8Array) return { ...tensor, 9: data };
  const place = Object.entries({ location, ...data }).map(([key, value]) => ({ 1: key, 2: String(value) }));
  return { ...tensor, 13: place, 14: EXTERNAL };
}

function port({ name, type, shape }: Port): Message {
  const dimensions = shape.map((size): Message => (typeof size === "number" ? { 1: size } : { 2: size }));
  return { 1: name, 2: { 1: { 1: ELEMENT_TYPES[type], 2: { 1: dimensions } } } };
}

function write(writer: BinaryWriter, message: Message): BinaryWriter {
  for (const [key, values] of Object.entries(message)) {
    const field = Number(key);
    for (const value of Array.isArray(values) ? values : [values]) {
      if (typeof value === "number") writer.tag(field, WireType.Varint).int64(value);
      else if (value instanceof Float32Array) writer.tag(field, WireType.Bit32).float(value[0] ?? 0);
      else if (typeof value === "string") writer.tag(field, WireType.LengthDelimited).string(value);
      else if (value instanceof Uint8Array) writer.tag(field, WireType.LengthDelimited).bytes(value);
      else write(writer.tag(field, WireType.LengthDelimited).fork(), value).join();
    }
  }
  return writer;
}
