import type { Sources } from "../sources.js";
import type { View } from "../view.js";

/** What a baseline left behind. */
export interface Written {
  view: View;
  sources: Sources;
  /** Paths as a layer has them, such as `tree/target/debug/deps/a.rlib`. A folder's ends in a slash. */
  paths: readonly string[];
  /** The start of one of those files, or all of it. */
  text(path: string, bytes?: number): string;
  /** Whether the user's own tree has something at a path that starts with `tree/`. */
  isInTree(path: string): boolean;
}

/** The part of it that one tool can pick up from. */
export interface Output {
  /** Each path, with what it was built from, in the builder's own terms. That is empty for a dependency's output. */
  paths: Map<string, string>;
  /** Paths in the user's tree that change when the user builds there. The two builds must not be mixed. */
  watched: string[];
}

/** How a candidate differs from what was built, if only in sources that were changed or added. */
export interface Edits {
  /** Root-relative. */
  files: readonly string[];
  /** The candidate's, and the text of one. */
  sources: Sources;
  text(file: string): string;
  /** Whether a file differs only by a byte-order mark. */
  isSameText(file: string): boolean;
}

/** What is safe to keep of one tool's output, and for how long. */
export interface Builder {
  name: string;
  /** The files whose edits the tool can be trusted to notice. After any other change, all that the project built goes. */
  sources: RegExp;
  /** Whether the tool takes output for current if it is newer than its sources. */
  goesByTime?: boolean;
  pick(written: Written): Output;
  /** Whether output that was built from `origin` must go all the same. */
  isOutdated?(edits: Edits, origins: ReadonlySet<string>): (origin: string) => boolean;
  /** Variables for a run that must not use the project's output, where that is not in the tree. */
  afresh?(env: Readonly<Record<string, string>>): Record<string, string>;
}
