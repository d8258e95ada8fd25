import { damaged, unsupported } from "../errors.js";
import type { StoredTensor } from "./checkpoint.js";
import { ENCODINGS, isEncoding } from "./encodings.js";
import { type FileStart, requireWhole } from "./tensor-file.js";

export interface GgufHeader {
  file: string;
  metadata: Record<string, unknown>;
  tensors: StoredTensor[];
}

// A vocabulary of 250,000 words takes about 11 MB.
export const MAX_HEADER_BYTES = 32 << 20;

// biome-ignore format: a table, indexed by GGML's type number
const TYPE_NAMES = [
  "F32", "F16", "Q4_0", "Q4_1", "", "", "Q5_0", "Q5_1", "Q8_0", "Q8_1", "Q2_K", "Q3_K", "Q4_K", "Q5_K", "Q6_K", "Q8_K",
  "IQ2_XXS", "IQ2_XS", "IQ3_XXS", "IQ1_S", "IQ4_NL", "IQ3_S", "IQ2_S", "IQ4_XS", "I8", "I16", "I32", "I64", "F64",
  "IQ1_M", "BF16",
];

const STRING = 8;
const ARRAY = 9;
const SCALARS: Record<number, [bytes: number, read: (buffer: Buffer, at: number) => number | boolean]> = {
  0: [1, (buffer, at) => buffer.readUInt8(at)],
  1: [1, (buffer, at) => buffer.readInt8(at)],
  2: [2, (buffer, at) => buffer.readUInt16LE(at)],
  3: [2, (buffer, at) => buffer.readInt16LE(at)],
  4: [4, (buffer, at) => buffer.readUInt32LE(at)],
  5: [4, (buffer, at) => buffer.readInt32LE(at)],
  6: [4, (buffer, at) => buffer.readFloatLE(at)],
  7: [1, (buffer, at) => buffer.readUInt8(at) !== 0],
  10: [8, (buffer, at) => Number(buffer.readBigUInt64LE(at))],
  11: [8, (buffer, at) => Number(buffer.readBigInt64LE(at))],
  12: [8, (buffer, at) => buffer.readDoubleLE(at)],
};

class Cursor {
  position = 0;

  constructor(
    private readonly file: string,
    private readonly buffer: Buffer,
  ) {}

  u32(): number {
    return this.buffer.readUInt32LE(this.take(4));
  }

  u64(): number {
    return Number(this.buffer.readBigUInt64LE(this.take(8)));
  }

  string(): string {
    return this.buffer.toString("utf8", this.take(this.u64()), this.position);
  }

  list<T>(count: number, read: () => T): T[] {
    this.require(count);
    return Array.from({ length: count }, read);
  }

  value(type: number, inArray = false): unknown {
    if (type === STRING) return this.string();
    if (type === ARRAY && !inArray) {
      const itemType = this.u32();
      return this.list(this.u64(), () => this.value(itemType, true));
    }
    const scalar = SCALARS[type];
    if (!scalar) throw damaged(this.file, `has a value of unknown type ${type} in its header`);
    return scalar[1](this.buffer, this.take(scalar[0]));
  }

  private take(bytes: number): number {
    this.require(bytes);
    this.position += bytes;
    return this.position - bytes;
  }

  private require(bytes: number): void {
    if (this.position + bytes <= this.buffer.length) return;
    const cut = this.buffer.length < MAX_HEADER_BYTES;
    throw damaged(this.file, cut ? "is truncated inside its header" : "has a header of more than 32 MiB");
  }
}

/** Reads a GGUF file's metadata and its list of tensors, and checks that its size leaves room for all their bytes. */
export function parseGgufHeader(file: string, { start, size }: FileStart): GgufHeader {
  if (!"GGUF".startsWith(start.toString("latin1", 0, 4))) {
    throw unsupported(`${file} is not a GGUF file. Give a .gguf file, a folder of safetensors, or a hub name.`);
  }
  const cursor = new Cursor(file, start);
  const [, version] = [cursor.u32(), cursor.u32()];
  if (version !== 2 && version !== 3) {
    throw unsupported(`${file} is GGUF version ${version}. Use a little-endian file of version 2 or 3.`);
  }
  const [tensorCount, entryCount] = [cursor.u64(), cursor.u64()];
  const metadata = Object.fromEntries(cursor.list(entryCount, () => [cursor.string(), cursor.value(cursor.u32())]));
  const listed = cursor.list(tensorCount, () => ({
    name: cursor.string(),
    shape: cursor.list(cursor.u32(), () => cursor.u64()).reverse(),
    type: cursor.u32(),
    offset: cursor.u64(),
  }));
  const alignment = Number(metadata["general.alignment"]) || 32;
  const data = Math.ceil(cursor.position / alignment) * alignment;

  const tensors = listed.map(({ name, shape, type, offset }): StoredTensor => {
    const encoding = TYPE_NAMES[type] || `type ${type}`;
    if (!isEncoding(encoding)) {
      const known = Object.keys(ENCODINGS).join(", ");
      throw unsupported(`${file} stores ${name} in the quantisation ${encoding}. Use a file made of ${known}.`);
    }
    if ((shape.at(-1) ?? 1) % ENCODINGS[encoding].values) throw damaged(file, `has part of a block in ${name}`);
    return { name, file, shape, encoding, offset: data + offset };
  });
  requireWhole(file, size, tensors);
  return { file, metadata, tensors };
}
