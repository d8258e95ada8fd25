// A router of your own beside the built-in one, on the same steps. `cape-r run --router` takes the same file.
import { decide, type Router, ruleRouter, type StepFeatures } from "@cape-r/depth-router";

const ladder: Router = (await import(new URL("router.mjs", import.meta.url).href)).default;

const edit: StepFeatures = {
  phase: "write",
  action: "EDIT",
  targetCharacters: 400,
  promptCharacters: 3000,
  dependents: 1,
  sensitive: false,
  failures: 0,
  attempt: 0,
  lastAttempt: false,
};

const steps = {
  "a first edit": edit,
  "a repair": { ...edit, failures: 1, attempt: 1 },
  "a sensitive file": { ...edit, sensitive: true },
};

for (const [name, step] of Object.entries(steps)) {
  console.log(name);
  for (const router of [ruleRouter(), ladder]) {
    const { level, reason } = decide(router, step);
    console.log(`  ${router.name}: ${level}, ${reason}`);
  }
}
