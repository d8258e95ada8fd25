export type { CalibrateOptions } from "./calibration/calibrate.js";
export type { Agreement, Calibration, GateCertificate } from "./calibration/calibration-file.js";
export type { CertifyOptions } from "./calibration/certify.js";
export type { SourceText } from "./calibration/samples.js";
export type { Grammar } from "./decoding/grammar.js";
export type { ScoredPosition, ScoredToken } from "./decoding/score.js";
export { InferenceError, type InferenceErrorCode } from "./errors.js";
export { type CachedModel, type FoundModel, findModel, listModels, removeModel } from "./export/cached-models.js";
export { type ExportOptions, exportModel, type ModelInfo } from "./export/export-model.js";
export type { Precision } from "./export/storage.js";
export { DEFAULT_MODEL } from "./hub/name.js";
export { type LoadOptions, loadModel } from "./load-model.js";
export type { LoadedModel, LocalModel } from "./local-model.js";
export type { Mapping, OwnExit } from "./own-exits.js";
export type { Progress } from "./progress.js";
export type {
  Choice,
  ChooseRequest,
  Fork,
  GenerateManyRequest,
  GenerateRequest,
  Generation,
  Generations,
  Inspection,
  InspectRequest,
  ManyScores,
  ScoreManyRequest,
  ScoreRequest,
  Scores,
  Usage,
} from "./requests.js";
export { availableMemory, wholeMemory } from "./resources.js";
export type { Provider } from "./runtime/provider.js";
export type { Message } from "./text/tokenizer.js";
