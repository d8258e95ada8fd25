import type { DeltaNetConfig } from "../checkpoint/checkpoint.js";
import type { Graph, Value } from "../onnx/graph.js";
import { convolveAsImage, windowOf } from "./convolution.js";
import { l2Normalise, ratesFrom } from "./delta-net.js";
import type { Scope } from "./scope.js";

/** The most tokens that are solved at once. The triangle's cost grows with it, and that of passing over the memory shrinks. */
const RUN_TOKENS = 32;
/** A call takes its tokens in this many equal runs, since handing the memory back costs as much as a run. */
const RUNS = 4;
export const SCAN_TOKENS = RUNS * RUN_TOKENS;
/** What has decayed further is nothing beside a fresh write, and would end among the slow denormal numbers. */
const LEAST_LOG_DECAY = -40;

/**
 * Takes a DeltaNet layer's state through some tokens, given what its projections make of them, and reads nothing out.
 *
 * The layer's own operator goes token by token. Here only the last state is wanted, so the same rule is solved for a run
 * of tokens at once, in a few matrix products. With the memory M and each value in V decayed to the call's last token,
 * and B the write rates, the new memory is M + Kᵀ (I + below(B K Kᵀ))⁻¹ B (V − K M).
 */
export function deltaScan(scope: Scope, config: DeltaNetConfig): void {
  const { graph } = scope;
  const { keyHeads, valueHeads, keySize, valueSize, tiled } = config;
  const times = (a: Value, b: Value): Value => graph.op("MatMul", [a, b]);
  const scaled = (a: Value, b: Value): Value => graph.op("Mul", [a, b]);
  const across = (x: Value): Value => graph.op("Transpose", [x], { perm: [0, 1, 2, 4, 3] });
  const decay = (log: Value): Value => graph.op("Exp", [graph.op("Max", [log, graph.scalar(LEAST_LOG_DECAY)])]);

  // Tokens of zeros fill the last run. They neither write nor decay.
  const projectedRates = scope.scanInput("rates", 2 * valueHeads);
  const count = graph.op("Shape", [projectedRates], { end: 1 });
  const missing = graph.op("Mod", [graph.op("Neg", [count]), graph.integers([RUNS])]);
  const padding = graph.op("Concat", [graph.integers([0, 0]), missing, graph.integers([0])], { axis: 0 });
  // The heads get two axes, and the keys are broadcast along one of them.
  const sharing = valueHeads / keyHeads;
  const axes = (copies: number): number[] => (tiled ? [copies, keyHeads] : [keyHeads, copies]);
  const byRunAndHead = (x: Value, copies: number, size: number): Value => {
    const runs = graph.reshape(graph.op("Pad", [x, padding]), [RUNS, -1, ...axes(copies), size]);
    return graph.op("Transpose", [runs], { perm: [0, 2, 3, 1, 4] });
  };

  const [k, v] = graph.split(convolveWrites(scope, config), [keyHeads * keySize, valueHeads * valueSize]);
  const [logDecay, rate] = ratesFrom(scope, projectedRates, valueHeads);
  const tokenAxis = graph.integers([0]);
  const toEnd = decay(graph.op("CumSum", [logDecay, tokenAxis], { reverse: 1, exclusive: 1 }));
  const keys = l2Normalise(graph, byRunAndHead(k, 1, keySize));
  const values = scaled(byRunAndHead(v, sharing, valueSize), byRunAndHead(toEnd, sharing, 1));
  const beta = byRunAndHead(rate, sharing, 1);
  const solution = scaled(invertTriangle(graph, scaled(beta, times(keys, across(keys)))), across(beta));
  const kept = graph.reshape(decay(graph.op("ReduceSum", [logDecay, tokenAxis])), [1, valueHeads, 1, 1]);

  const shape = [1, valueHeads, keySize, valueSize];
  scope.recurrent("memory", shape.slice(1), (past) => {
    let memory = graph.reshape(scaled(past, kept), [1, ...axes(sharing), keySize, valueSize]);
    for (let run = 0; run < RUNS; run++) {
      const ofRun = (x: Value): Value => graph.slice(x, 0, run, run + 1);
      const runKeys = ofRun(keys);
      const errors = graph.op("Sub", [ofRun(values), times(runKeys, memory)]);
      memory = graph.op("Add", [memory, times(across(runKeys), times(ofRun(solution), errors))]);
    }
    return ["", graph.reshape(memory, shape)];
  });
}

/** The keys and values after the layer's convolution. Its window takes in the queries too. */
function convolveWrites(scope: Scope, { keyHeads, keySize, valueHeads, valueSize, kernel }: DeltaNetConfig): Value {
  const { graph } = scope;
  const [asked, written] = [keyHeads * keySize, keyHeads * keySize + valueHeads * valueSize];
  const parts = (x: Value, axis: number): [queries: Value, writes: Value] =>
    graph.opWithOutputs(2, "Split", [x, graph.integers([asked, written])], { axis });
  const [, filters] = parts(scope.parameter("conv1d.weight", [asked + written, 1, kernel]), 0);

  return scope.recurrent("window", [asked + written, kernel - 1], (window) => {
    const earlier = parts(graph.op("Transpose", [graph.reshape(window, [-1, kernel - 1])]), 1);
    // Joined first and reshaped after, or ONNX Runtime would save the window's transpose by transposing all the tokens.
    const after = (rows: Value, name: string, width: number): Value =>
      graph.reshape(graph.op("Concat", [rows, scope.scanInput(name, width)], { axis: 0 }), [1, -1, width]);
    const [queries, writes] = [after(earlier[0], "queries", asked), after(earlier[1], "writes", written)];
    const next = graph.op("Concat", [windowOf(graph, queries, kernel), windowOf(graph, writes, kernel)], { axis: 1 });
    return [graph.reshape(convolveAsImage(graph, writes, filters, written, kernel), [-1, written]), next];
  });
}

/**
 * The inverse of I + what lies below the diagonal of each matrix. Inverted blocks on the diagonal are joined in pairs,
 * again and again. A power series would take as many products, but overflows when a key repeats.
 */
function invertTriangle(graph: Graph, matrices: Value): Value {
  const size = graph.op("Shape", [matrices], { start: -2 });
  const mask = (name: string, holds: (row: number, column: number) => boolean): Value => {
    const cells = Float32Array.from({ length: RUN_TOKENS ** 2 }, (_, at) =>
      Number(holds(Math.floor(at / RUN_TOKENS), at % RUN_TOKENS)),
    );
    return graph.op("Slice", [graph.floats(name, [RUN_TOKENS, RUN_TOKENS], cells), graph.integers([0, 0]), size]);
  };
  let inverse = mask("identity", (row, column) => row === column);
  for (let block = 1; block < RUN_TOKENS; block *= 2) {
    const joins = mask(`joins-${block}`, (row, column) => row > column && Math.floor((row ^ column) / block) === 1);
    const between = graph.op("Mul", [matrices, joins]);
    const change = block === 1 ? between : graph.op("MatMul", [inverse, graph.op("MatMul", [between, inverse])]);
    inverse = graph.op("Sub", [inverse, change]);
  }
  return inverse;
}
