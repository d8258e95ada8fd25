import { fenced } from "../../../context/fence.js";
import { type Change, codeOf, overlap, type Target } from "../../../locate/target.js";
import { outlineOf } from "../outline.js";
import { easeOf, move, type Strategy } from "./strategy.js";

/** Set by judgement: each more is another chance to break what worked. */
const MOST_TARGETS = 3;

/** Writes the leading targets one after another, each in sight of the last, for a change that helps only when whole. */
export const together: Strategy = {
  name: "together",
  moves({ target, others, leads, failing, adds }) {
    const targets: Target[] = [];
    for (const next of [target, ...others]) {
      if (targets.length < MOST_TARGETS && !targets.some((each) => overlap(each, next))) targets.push(next);
    }
    if (!leads || !failing || targets.length < 2) return [];
    const ease = adds ? 2 : easeOf(targets.map(codeOf).join("").length);
    return [0.28, 0.1].map((priority, turn) =>
      move(String(turn), priority * ease, async (writer) => {
        const changes: Change[] = [];
        for (const each of targets) {
          const hint = changes.map(
            (done) => `\`${done.target.name}\` is now:\n${fenced(done.target.file.path, done.code)}`,
          );
          const brief = { hint: hint.join("\n"), start: outlineOf(each).opening, seed: turn || undefined };
          const code = await writer.write(each, brief);
          if (code !== undefined && code !== codeOf(each)) changes.push({ target: each, code });
        }
        return { edits: changes.length > 0 ? [changes] : [] };
      }),
    );
  },
};
