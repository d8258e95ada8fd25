// A router that reads long prompts shallowly, and goes deeper after failures.
//
//   cape-r run --contract contract.yaml --router examples/04-custom-router/router.mjs
//
// It need not think about minDepth or sensitive paths: those floors are enforced after it answers.

const LONG_PROMPT = 2000;

/** @type {import("@cape-r/depth-router").Router} */
export default {
  name: "ladder",

  route({ failures, promptCharacters }) {
    if (failures >= 2) return { level: "L2", scratch: 0, reason: `${failures} failures in a row` };
    if (failures === 1) return { level: "L1", scratch: 0, reason: "one failure" };
    // Reading shallowly saves the most where there is much to read.
    if (promptCharacters >= LONG_PROMPT) return { level: "L0", scratch: 0, reason: "a long prompt" };
    return { level: "L1", scratch: 0, reason: "a short prompt" };
  },
};
