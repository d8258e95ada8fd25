import { type Level, parseLevel } from "@cape-r/depth-router";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "./errors.js";

export function modelOption(): Option {
  return new Option(
    "--model <model>",
    "a hub name, a folder, a .gguf file or, for a mission, an OpenAI-compatible server as URL[#name], with any key in CAPE_API_KEY (default: CAPE_MODEL, or Qwen2.5-Coder-1.5B)",
  ).argParser((model) => withoutPassword(model));
}

/** Adds the flags that say who works on a mission. */
export function withMissionModels(command: Command): Command {
  const mode = new Option(
    "--mode <mode>",
    "who leads: the model (agent) or the system (search) (default: auto, which is agent for a server or a large model)",
  );
  const escalate = new Option(
    "--escalate <model>",
    "a second model, which takes over when the first runs out, with any key in CAPE_ESCALATE_API_KEY",
  );
  return command
    .addOption(modelOption())
    .addOption(escalate.argParser((model) => withoutPassword(model, "CAPE_ESCALATE_API_KEY")))
    .addOption(mode.choices(["auto", "agent", "search"]))
    .addOption(providerOption())
    .option("--provider-options <json>", "fields for each request to a server: a JSON object, or a file of one");
}

/** The model's name is kept on the mission's record. Commander's own error would print the password. */
export function withoutPassword(model: string, variable = "CAPE_API_KEY"): string {
  if (/^https?:\/\/[^/]*@/i.test(model))
    throw new UsageError("bad-url", `The model's URL holds a password. Give it in ${variable}.`);
  return model;
}

/** Whether a model is named by its server. */
export function isUrl(model: string): boolean {
  return /^https?:\/\//i.test(model);
}

export function providerOption(): Option {
  const offered = ["cpu", "webgpu", "cuda", "directml"];
  const help = `where the model runs: ${offered.join(", ")} (default: CAPE_PROVIDER, or cpu)`;
  return new Option("--provider <name>", help).argParser((name) => {
    // Core ML gains nothing on these graphs, so it is not offered, but a script that names it goes on working.
    if (offered.includes(name) || name === "coreml") return name;
    throw new InvalidArgumentError(`Use one of ${offered.join(", ")}.`);
  });
}

export function toLevel(value: string): Level {
  const level = parseLevel(value);
  if (level) return level;
  throw new InvalidArgumentError("Use L0, L1 or L2, which may also be written 32, 48 and 64.");
}

export function toCount(value: string): number {
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a whole number above 0.");
}
