import type { MissionEvent, MissionResult, Model, RunOptions } from "@cape-r/executor";
import { type Attributes, context, type TracerProvider, trace } from "@opentelemetry/api";
import { markFailed, NAME, SCHEMA_URL, usageAttributes, within } from "./conventions.js";
import { traceEvents } from "./trace-events.js";
import { nameOf, type Scope, traceModel } from "./trace-model.js";

/** Where spans go, and what else they say. */
export interface TraceOptions {
  /** By default the global one, which drops everything until an SDK is registered. */
  tracerProvider?: TracerProvider;
  /** Added to the mission's span and to each of the model's, as for `gen_ai.provider.name` or a job's id. */
  attributes?: Attributes;
}

/**
 * Calls `runMission` or `resumeMission` with these options, and emits OpenTelemetry spans for the mission, its model
 * calls and its checks. No span holds a goal, a prompt, code, a path or a check's output.
 */
export function traceMission<Options extends Pick<RunOptions, "model" | "escalate" | "onEvent">>(
  run: (options: Options) => Promise<MissionResult>,
  options: NoInfer<Options>,
  { tracerProvider = trace.getTracerProvider(), attributes }: TraceOptions = {},
): Promise<MissionResult> {
  const tracer = tracerProvider.getTracer("@cape-r/telemetry", undefined, { schemaUrl: SCHEMA_URL });
  const shared: Attributes = { "gen_ai.provider.name": NAME, ...attributes };
  const span = tracer.startSpan(`invoke_agent ${NAME}`, {
    attributes: { ...shared, "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": NAME },
  });
  const scope: Scope = { tracer, parent: trace.setSpan(context.active(), span), shared };

  const traced = (source: RunOptions["model"], adopt: (model: Model) => Model): RunOptions["model"] =>
    typeof source === "function"
      ? () => within(tracer.startSpan("load_model", {}, scope.parent), source).then(adopt)
      : adopt(source);
  const model = traced(options.model, (first) => {
    shared["gen_ai.request.model"] ??= nameOf(first);
    span.setAttributes(shared);
    return traceModel(first, scope);
  });
  const escalate =
    options.escalate &&
    traced(options.escalate, (second) =>
      traceModel(second, { ...scope, shared: { ...shared, "gen_ai.request.model": nameOf(second) } }),
    );
  const events = traceEvents(span, scope);
  const onEvent = (event: MissionEvent): void => {
    events.follow(event);
    options.onEvent?.(event);
  };

  return within(span, async () => {
    const result = await context
      .with(scope.parent, () => run({ ...options, model, escalate, onEvent }))
      .finally(events.end);
    span.setAttributes({
      ...usageAttributes(result.usage),
      "cape_r.mission.models": result.usage.models?.map(({ name }) => name),
      "cape_r.mission.status": result.status,
      "cape_r.mission.written": result.written,
    });
    if (result.status === "failed") markFailed(span, "failed");
    return result;
  });
}
