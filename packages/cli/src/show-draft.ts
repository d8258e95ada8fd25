import { isDeepStrictEqual } from "node:util";
import { parseContract, unsetLimits } from "@cape-r/contract-ir";
import type { Draft } from "@cape-r/drafting";
import { stringify } from "yaml";
import { plain } from "./terminal.js";

/** A draft as a contract's YAML, without its defaults, and with comments on what became of the goal's words. */
export function showDraft({ contract, enforced, unenforced, questions }: Draft): string {
  const { goal, ...rest } = contract;
  const defaults = parseContract({ goal });
  // A limit that was written at its default still binds, where one that is left out suits the mode.
  const limits = Object.fromEntries(unsetLimits(contract).map((name) => [name, defaults.limits[name]]));
  const yaml = stringify({ goal, ...withoutDefaults(rest, { ...defaults, limits }) }, { lineWidth: 0 });
  return [
    yaml,
    comment(
      "Enforced",
      enforced.map(({ words, rules }) => `"${words}": ${rules.join(", ")}`),
    ),
    comment(
      "Not enforced",
      unenforced.map(({ words, reason }) => `"${words}": ${reason}`),
    ),
    comment("To be answered first", questions),
  ]
    .filter(Boolean)
    .join("\n");
}

function withoutDefaults(value: object, defaults: object): Record<string, unknown> {
  const entries = Object.entries(value).flatMap(([key, own]: [string, unknown]) => {
    const usual: unknown = Reflect.get(defaults, key);
    if (isDeepStrictEqual(own, usual)) return [];
    const isSection = typeof usual === "object" && usual !== null && !Array.isArray(usual);
    return [[key, isSection ? withoutDefaults(own as object, usual) : own]];
  });
  return Object.fromEntries(entries);
}

function comment(heading: string, lines: readonly string[]): string {
  if (lines.length === 0) return "";
  // A line break in a user's words or a file's name would end the comment, and the rest would be read as contract.
  return `# ${heading}:\n${lines.map((line) => `#   ${plain(line.replace(/\s+/g, " "))}\n`).join("")}`;
}
