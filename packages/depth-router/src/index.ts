export { type Certificate, certify, type Trial } from "./certify.js";
export { type Bounds, type Decision, decide } from "./decide.js";
export { DepthError, type DepthErrorCode } from "./errors.js";
export { confidenceOf, type ExitPrediction, type Gate, type GateKind, type Glance, marginGate } from "./gate.js";
export { GROUP_COUNT, groupsAt, type Level, layersIn, parseLevel } from "./level.js";
export type { Route, Router, StepFeatures } from "./router.js";
export { fixedRouter, ruleRouter } from "./routers.js";
export { SCRATCH, type ScratchBudgets } from "./scratch.js";
export { hasSettled } from "./settled.js";
