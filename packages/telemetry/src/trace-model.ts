import type { Model } from "@cape-r/executor";
import { type Attributes, type Context, context, type Tracer, trace } from "@opentelemetry/api";
import { type Cost, usageAttributes, within } from "./conventions.js";

/** The conventions have a name for writing a reply. The other two calls keep their own. */
const OPERATIONS = new Map<PropertyKey, string>([
  ["generate", "chat"],
  ["chat", "chat"],
  ["score", "score"],
  ["choose", "choose"],
]);

const FINISH_REASONS: Record<string, string> = { end: "stop" };

interface Request {
  depth?: string;
  maxTokens?: number;
  temperature?: number;
  seed?: number;
}

/** `chat` gives nothing if the model proves to have no tool calls. */
type Call = (request: Request) => Promise<(Cost & { finish?: string; calls?: readonly unknown[] }) | undefined>;

/** Where a mission's spans go. */
export interface Scope {
  tracer: Tracer;
  parent: Context;
  /** What every model span of the mission carries. */
  shared: Attributes;
}

/** The name that a model gives itself. */
export function nameOf(model: Model): string | undefined {
  const name = model.info?.name;
  return typeof name === "string" ? name : undefined;
}

/** The same model, with a span around each call. Whatever else it has, or lacks, shows through. */
export function traceModel(model: Model, scope: Scope): Model {
  const get = (key: PropertyKey): unknown => {
    const value: unknown = Reflect.get(model, key);
    if (typeof value !== "function") return value;
    const operation = OPERATIONS.get(key);
    return operation ? traceCall(operation, value.bind(model), scope) : value.bind(model);
  };
  // The target is an empty heir, since a proxy may not stand in for the methods of a frozen object.
  return new Proxy(Object.create(model) as Model, {
    get: (_, key) => get(key),
    ownKeys: () => Object.keys(model),
    getOwnPropertyDescriptor: (_, key) =>
      Object.hasOwn(model, key) ? { value: get(key), enumerable: true, configurable: true } : undefined,
  });
}

function traceCall(operation: string, call: Call, { tracer, parent, shared }: Scope): Call {
  return (request) => {
    const attributes = {
      ...shared,
      "gen_ai.operation.name": operation,
      "gen_ai.request.max_tokens": request.maxTokens,
      "gen_ai.request.temperature": request.temperature,
      "gen_ai.request.seed": request.seed,
      "cape_r.level": request.depth,
    };
    const name = [operation, shared["gen_ai.request.model"]].filter(Boolean).join(" ");
    const span = tracer.startSpan(name, { attributes }, parent);
    return within(span, async () => {
      const reply = await context.with(trace.setSpan(parent, span), () => call(request));
      if (!reply) return reply;
      span.setAttributes(usageAttributes(reply));
      const finish = reply.finish === "end" && reply.calls?.length ? "tool_calls" : reply.finish;
      if (finish) span.setAttribute("gen_ai.response.finish_reasons", [FINISH_REASONS[finish] ?? finish]);
      return reply;
    });
  };
}
