import type { Router } from "@cape-r/depth-router";
import type { Mission } from "@cape-r/state-fabric";
import type { Validator } from "@cape-r/validator";
import type { MissionEvent } from "../events.js";
import type { Meter } from "./meter.js";
import type { Strategy } from "../proposers/search/strategies/strategy.js";

/** The parts that a running mission works with. All of its state is in `mission`. */
export interface Context {
  mission: Mission;
  validator: Validator;
  meter: Meter;
  router?: Router | "auto";
  strategies: readonly Strategy[];
  emit(event: MissionEvent): void;
}
