import { InferenceError } from "../errors.js";

/** The texts that a reply may be, as plain data. */
export type Grammar =
  /** Exactly this text. */
  | string
  /** One after another. */
  | readonly Grammar[]
  | { oneOf: readonly Grammar[] }
  /** From `min` (0) to `max` (any number of) times. */
  | { repeat: Grammar; min?: number; max?: number }
  /** One character that the expression matches, as in `/[0-9]/`. */
  | { char: RegExp };

/** A state of the automaton. One that expects no character leads straight on to all of `next`. */
interface State {
  expects?: string | RegExp;
  next: State[];
}

const END: State = { next: [] };
const UNKNOWN_PART =
  "has a part that is not text, a list, a char with a RegExp, repeat or a oneOf with options. Correct it";
const MAX_NESTING = 200;
const MAX_STATES = 1_000_000;

function compile(whole: Grammar): State {
  let size = 0;
  const refuse = (problem: string): never => {
    throw new InferenceError("invalid-option", `The grammar ${problem}.`);
  };
  const build = (grammar: Grammar, next: State, nesting: number): State => {
    size += typeof grammar === "string" ? grammar.length + 1 : 1;
    if (size > MAX_STATES) refuse(`has over ${MAX_STATES} states. Lower a max, or leave it out`);
    if (nesting > MAX_NESTING) refuse(`nests over ${MAX_NESTING} deep, or contains itself. Use repeat instead`);
    const part = (after: State, inner: Grammar): State => build(inner, after, nesting + 1);

    if (typeof grammar === "string")
      return [...grammar].reduceRight<State>((after, expects) => ({ expects, next: [after] }), next);
    if (typeof grammar !== "object" || grammar === null) return refuse(UNKNOWN_PART);
    if (Array.isArray(grammar)) return grammar.reduceRight(part, next);
    if ("char" in grammar && grammar.char instanceof RegExp)
      return { expects: new RegExp(grammar.char, grammar.char.flags.replace(/[gy]/g, "")), next: [next] };
    if ("oneOf" in grammar && Array.isArray(grammar.oneOf) && grammar.oneOf.length > 0)
      return { next: grammar.oneOf.map((option) => part(next, option)) };
    if (!("repeat" in grammar)) return refuse(UNKNOWN_PART);

    const { repeat, min = 0, max = Number.POSITIVE_INFINITY } = grammar;
    if (!(min >= 0 && max >= min)) refuse(`repeats from ${min} to ${max} times. Give 0 <= min <= max`);
    let state: State = { next: [next] };
    if (max === Number.POSITIVE_INFINITY) state.next.push(part(state, repeat));
    else for (let count = min; count < max; count++) state = { next: [next, part(state, repeat)] };
    for (let count = 0; count < min; count++) state = part(state, repeat);
    return state;
  };
  return build(whole, END, 0);
}

/** Where a text stands in a grammar: all the ways in which it can go on. It is a value, so a trial needs no undoing. */
export class Parse {
  /** Whether the text so far is a whole one. */
  readonly complete: boolean;
  private readonly waiting: State[];

  private constructor(states: State[]) {
    // A set's iterator also visits what is added on the way.
    const reached = new Set(states);
    for (const { expects, next } of reached) if (!expects) for (const state of next) reached.add(state);
    this.waiting = [...reached].filter(({ expects }) => expects);
    this.complete = reached.has(END);
  }

  static start(grammar: Grammar): Parse {
    return new Parse([compile(grammar)]);
  }

  /** Whether nothing more may follow. */
  get finished(): boolean {
    return this.waiting.length === 0;
  }

  /** Whether all that may follow next is spelled out in the grammar, with no class of characters among it. */
  get closed(): boolean {
    return this.waiting.every(({ expects }) => typeof expects === "string");
  }

  /** The characters that the grammar names as possible next ones. */
  get literals(): string[] {
    return [...new Set(this.waiting.flatMap(({ expects }) => (typeof expects === "string" ? expects : [])))];
  }

  /** Where the parse stands after `text`, or undefined if the grammar does not allow it. */
  after(text: string): Parse | undefined {
    let parse: Parse = this;
    for (const char of text) {
      const alive = parse.waiting.filter(({ expects }) =>
        expects instanceof RegExp ? expects.test(char) : expects === char,
      );
      if (alive.length === 0) return undefined;
      parse = new Parse(alive.flatMap(({ next }) => next));
    }
    return parse;
  }

  /** The text that must come next, there being no other way. */
  forced(): string {
    let text = "";
    let parse: Parse | undefined = this;
    while (parse && !parse.complete) {
      const char: State["expects"] = parse.waiting[0]?.expects;
      if (typeof char !== "string" || parse.waiting.some(({ expects }) => expects !== char)) break;
      text += char;
      parse = parse.after(char);
    }
    return text;
  }
}
