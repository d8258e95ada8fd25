#!/usr/bin/env node
import { createRequire } from "node:module";

const [command, ...flags] = process.argv.slice(2);

if (command === "hook" && !flags.includes("--help") && !flags.includes("-h")) {
  // Only status 2 stops an agent, so a crash must end with it too.
  process.on("uncaughtException", (error) => {
    console.error(`cape-r hook failed: ${error}`);
    process.exit(2);
  });
  // An agent waits for this before every edit, so it has a small bundle of its own.
  createRequire(import.meta.url)("../dist/hook/hook-main.cjs");
} else {
  await import(command === "validate" ? "../dist/validate/main.js" : "../dist/main.js");
}
