import type { Mission } from "@cape-r/state-fabric";
import type { SearchValidator } from "@cape-r/validator";
import type { MissionEvent } from "../events.js";
import type { Allowance } from "./limits.js";
import type { Meter } from "./meter.js";

/** The parts that a transaction works with. All of their state is in `mission`. */
export interface Context {
  mission: Mission;
  validator: SearchValidator;
  allowance: Allowance;
  meter: Meter;
  emit(event: MissionEvent): void;
}
