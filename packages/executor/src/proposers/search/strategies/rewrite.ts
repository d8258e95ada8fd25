import { outlineOf } from "../outline.js";
import { editTo, move, type Strategy } from "./strategy.js";

/** A body longer than this cannot be guessed from its description. Both numbers are judgement. */
const GUESSABLE_CHARACTERS = 800;
/** What the strategy keeps of its priority with only the name and the failing test to go by. */
const UNDESCRIBED = 0.65;
const COMMENT_AT_END = /(?:\*\/|(?:\/\/|#).*)\s*$/;

/** Hides the old body and asks for a new one. Shown a wrong body, a small model mostly copies it. */
export const rewrite: Strategy = {
  name: "rewrite",
  moves(situation) {
    const { target, failing, adds, drafted } = situation;
    const { head, signature } = outlineOf(target);
    if (!failing || !head) return [];
    const above = target.file.text.slice(Math.max(0, target.start - 200), target.start);
    const isDescribed = adds || drafted || head !== signature || COMMENT_AT_END.test(above);
    const ease =
      Math.min(1, GUESSABLE_CHARACTERS / (target.end - target.start - head.length)) * (isDescribed ? 1 : UNDESCRIBED);
    // Unlike old code, a draft has no claim to be nearly right.
    return (drafted ? [0.7, 0.55, 0.4] : [0.55, 0.15]).map((priority, turn) =>
      move(String(turn), priority * ease, async (writer) =>
        editTo(target, await writer.write(target, { blind: true, seed: turn || undefined })),
      ),
    );
  },
};
