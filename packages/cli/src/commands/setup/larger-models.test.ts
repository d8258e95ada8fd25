import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { largestFor } from "./larger-models.js";

it("names no larger model for a small machine", () => {
  expect(largestFor(4e9)).toBeUndefined();
});

it.each([
  [5, "Qwen/Qwen3-4B-Instruct-2507"],
  [8, "Qwen/Qwen2.5-Coder-7B-Instruct-GGUF"],
  [12, "Qwen/Qwen3.5-9B"],
  [16, "Qwen/Qwen2.5-Coder-14B-Instruct-GGUF"],
  [64, "Qwen/Qwen3.8-27B"],
])("names for %d GB %s, with the memory that the manual gives", (gigabytes, expected) => {
  const { name, bytes } = largestFor(gigabytes * 1e9);
  expect(name).toBe(expected);
  const manual = readFileSync(new URL("../../../../../docs/models.md", import.meta.url), "utf8");
  expect(manual.split("\n").find((line) => line.startsWith(`| \`${name}\``))).toContain(
    `${(bytes / 1e9).toFixed(1)} GB`,
  );
});
