import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { elementCount } from "../checkpoint/checkpoint.js";
import { type GraphOutline, parseGraph } from "../onnx/parse.js";
import type { Export } from "./export-model.js";

/**
 * How `Weights` names a quantised matrix: its source, its bits, its columns, and which of its tensors this is. Before
 * format 4 it gave no columns, and had zero points. One that is turned has a byte for each weight.
 */
const QUANTISED = /^(.+)\.(?:int(\d)(?:x(\d+))?|turned)(\.scales|\.zero_points)?$/;

/**
 * How many parameters the exported model has, from the shapes in its graphs. The manifest lacks the feed-forward
 * width, and the files' sizes would make a 7B whose matrices kept 8 bits look like a 9B.
 */
export async function countParameters({ folder, manifest }: Export): Promise<number> {
  // By the source tensor's name, since a tied head is stored again, and an int4 head twice.
  const counts = new Map<string, number>();
  for (const file of [manifest.embedding, ...manifest.groups.map((group) => group.file), manifest.head]) {
    const { nodes, weights } = parseGraph(await readFile(join(folder, file)));
    const widened = matricesWithOffsets(nodes);
    for (const { name, shape } of weights) {
      const [, source = name, bits, columns, companion] = QUANTISED.exec(name) ?? [];
      if (companion) continue;
      const stored = elementCount(shape) * (bits ? 8 / Number(bits) : 1);
      if (columns) counts.set(source, shape[0]! * Number(columns));
      else counts.set(source, widened.has(name) ? withoutOffsets(stored, shape) : stored);
    }
  }
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}

/** The matrices whose input has the sums of its blocks joined on. See `findOffsets`. */
function matricesWithOffsets(nodes: GraphOutline["nodes"]): Set<string | undefined> {
  const sums = new Set(nodes.flatMap(({ operator, outputs }) => (operator === "ReduceSum" ? outputs : [])));
  const joined = nodes.filter(({ operator, inputs }) => operator === "Concat" && sums.has(inputs[1]!));
  const inputs = new Set(joined.flatMap(({ outputs }) => outputs));
  return new Set(nodes.filter((node) => inputs.has(node.inputs[0]!)).map((node) => node.inputs[1]));
}

/** Takes off a block of offsets for each `blockSize` blocks of a row, or part of that. */
function withoutOffsets(stored: number, [rows = 0, blocks = 0]: readonly number[]): number {
  const blockSize = stored / rows / blocks;
  return stored - rows * Math.ceil(blocks / (blockSize + 1)) * blockSize;
}
