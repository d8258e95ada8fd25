import { GROUP_COUNT, layersIn } from "@cape-r/depth-router";
import { architectureNamed } from "../architectures/index.js";
import { embedding } from "../blocks/embedding.js";
import { head } from "../blocks/head.js";
import { type Part, Scope } from "../blocks/scope.js";
import type { Checkpoint } from "../checkpoint/checkpoint.js";
import { Graph } from "../onnx/graph.js";
import { type Precision, usualEncoding } from "./storage.js";
import { Weights } from "./weights.js";

/** An export's graphs, laid out to the byte but with no weight read yet. */
export interface Plan {
  embedding: Part;
  /** In a dual export, `twin` is the same layers on integer products. A `scan` only advances recurrent state. */
  groups: (Part & { layers: number; twin?: Part; scan?: Part })[];
  head: Part & { twin?: Part };
}

/** `cut` says how many layers lie in the first so many groups. */
export function planExport(checkpoint: Checkpoint, precision: Precision, cut = layersIn): Plan {
  const { config } = checkpoint;
  const architecture = architectureNamed(config.architecture, checkpoint.path);
  const usual = usualEncoding(checkpoint);
  const hidden = [1, "tokens", config.hidden];

  const part = (name: string, define: (scope: Scope, graph: Graph) => void, wide = precision === "int7"): Part => {
    const graph = new Graph(name);
    const scope = new Scope({
      checkpoint,
      precision,
      wide,
      usual,
      graph,
      weights: new Weights(graph),
      state: [],
      scanInputs: [],
    });
    define(scope, graph);
    return scope.part;
  };

  const logits = (scope: Scope, graph: Graph): void => {
    const x = architecture.norm(scope.at("norm"), graph.input("input", hidden));
    graph.output("output", head(scope, x), [1, "tokens", config.vocabulary]);
  };

  return {
    embedding: part("embedding", (scope, graph) => {
      graph.output("output", embedding(scope, graph.input("input", [1, "tokens"], "int32")), hidden);
    }),
    groups: Array.from({ length: GROUP_COUNT }, (_, group) => {
      const [first, end] = [cut(group, config.layers), cut(group + 1, config.layers)];
      const name = `group-${String(group + 1).padStart(2, "0")}`;
      const layers = (scope: Scope, graph: Graph): void => {
        let x = graph.input("input", hidden);
        for (let index = first; index < end; index++) x = architecture.layer(scope.at(`layers.${index}`), x, index);
        graph.output("output", x, end === config.layers ? [1, "wanted", config.hidden] : hidden);
      };
      const twin = precision === "dual" && end > first ? part(`${name}.wide`, layers, true) : undefined;
      const scan = part(`${name}.scan`, (scope) => {
        for (let index = first; index < end; index++) architecture.scan?.(scope.at(`layers.${index}`), index);
      });
      return { ...part(name, layers), layers: end - first, twin, scan: scan.state.length > 0 ? scan : undefined };
    }),
    head: { ...part("head", logits), twin: precision === "dual" ? part("head.wide", logits, true) : undefined },
  };
}

export function partsOf(plan: Plan): Part[] {
  return [
    plan.embedding,
    ...plan.groups.flatMap((group) => [group, group.twin ?? [], group.scan ?? []].flat()),
    ...[plan.head, plan.head.twin ?? []].flat(),
  ];
}
