export const PROVIDERS = ["cpu", "cuda", "coreml", "directml", "webgpu"] as const;

/** Where ONNX Runtime runs the graphs. `coreml` is accepted but gains nothing, as it lacks their operators. */
export type Provider = (typeof PROVIDERS)[number];
