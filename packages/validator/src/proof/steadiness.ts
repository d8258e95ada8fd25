import { loadKept, saveKept } from "./kept.js";

const FILE = "outcomes-1";
const KEPT_OUTCOMES = 256;
/** Long enough for a mission and its retries, and short enough that a suite which was mended stops paying. */
const DOUBT_MS = 3600_000;
const DOUBTED_AT = "doubted at";

/** Whether runs of one command on one revision of a tree have disagreed lately, in this process or another. */
export class Steadiness {
  #isDoubted = false;

  constructor(private readonly root: string) {}

  get isDoubted(): boolean {
    return this.#isDoubted || Date.now() - (this.#kept(DOUBTED_AT) ?? 0) < DOUBT_MS;
  }

  /** Notes how a run ended. `key` names all that is known to bear on that. */
  observe(key: string, passed: boolean): void {
    const passes = this.#kept(key);
    this.#keep(key, passed ? (passes ?? 0) + 1 : 0);
    if (passes !== undefined && passes > 0 !== passed) this.doubt();
  }

  /** How many such runs in a row have passed. */
  passes(key: string): number {
    return this.#kept(key) ?? 0;
  }

  doubt(): void {
    this.#isDoubted = true;
    this.#keep(DOUBTED_AT, Date.now());
  }

  #kept(key: string): number | undefined {
    return loadKept<number>(this.root, FILE).get(key);
  }

  #keep(key: string, value: number): void {
    const others = [...loadKept<number>(this.root, FILE)].filter(([other]) => other !== key).slice(1 - KEPT_OUTCOMES);
    saveKept(this.root, FILE, new Map([...others, [key, value]]));
  }
}
