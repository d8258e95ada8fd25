const LENGTH_BYTES = 8;

/** The pieces of a safetensors file that holds each list of rows as a float32 matrix. */
export function encodeMatrices(matrices: Record<string, readonly Float32Array[]>): Uint8Array[] {
  let offset = 0;
  const entries = Object.entries(matrices).map(([name, rows]) => {
    const start = offset;
    offset += rows.reduce((bytes, row) => bytes + row.byteLength, 0);
    return [name, { dtype: "F32", shape: [rows.length, rows[0]?.length ?? 0], data_offsets: [start, offset] }];
  });
  const json = JSON.stringify({ __metadata__: { format: "pt" }, ...Object.fromEntries(entries) });
  // Padded, so that a reader can map the floats where they lie.
  const header = Buffer.from(json.padEnd(Math.ceil(json.length / LENGTH_BYTES) * LENGTH_BYTES));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeBigUInt64LE(BigInt(header.length));
  const rows = Object.values(matrices).flat();
  return [length, header, ...rows.map((row) => new Uint8Array(row.buffer, row.byteOffset, row.byteLength))];
}

/** The rows of one float32 matrix in such a file. */
export function decodeMatrix(file: Buffer, name: string): Float32Array[] {
  const dataStart = LENGTH_BYTES + (file.length < LENGTH_BYTES ? 0 : Number(file.readBigUInt64LE()));
  if (dataStart > file.length) throw new Error("it is cut short, or is not safetensors");
  const {
    dtype,
    shape,
    data_offsets: offsets,
  } = JSON.parse(file.toString("utf8", LENGTH_BYTES, dataStart))[name] ?? {};
  if (dtype !== "F32") throw new Error(`it has no float32 tensor ${name}`);
  const [count, width] = shape;
  const bytes = file.subarray(dataStart + offsets[0], dataStart + offsets[1]);
  if (bytes.length !== count * width * Float32Array.BYTES_PER_ELEMENT)
    throw new Error(`its tensor ${name} is cut short`);
  const values = new Float32Array(new Uint8Array(bytes).buffer);
  return Array.from({ length: count }, (_, row) => values.subarray(row * width, (row + 1) * width));
}
