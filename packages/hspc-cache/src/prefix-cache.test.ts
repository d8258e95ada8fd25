import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { PrefixCache } from "./index.js";

const root = mkdtempSync(join(tmpdir(), "cape-cache-"));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => mkdtempSync(join(root, "disk-"));

const open = (options = {}) => PrefixCache.open<string[], string>({ model: "toy", maxBytes: 1e9, ...options });
const tokensOf = (text: string) => [...Buffer.from(text.replace(/[|*]/g, ""))];

/**
 * Stores a text as a toy model's state, in which a token's row is all the text up to it. `|` ends a segment, and `*`
 * ends one with a snapshot. One that is in capitals has a replay.
 */
function store(cache, marked: string, { depth = 1, bytes = 1000 } = {}) {
  const text = marked.replace(/[|*]/g, "");
  let end = 0;
  const segments = [...marked.matchAll(/([^|*]+)([|*]?)/g)].map(([, part, mark]) => {
    const rows = [...part].map(() => text.slice(0, ++end));
    return {
      end,
      rows,
      bytes,
      snapshot: mark === "*" ? text.slice(0, end) : undefined,
      replay: /^[A-Z]+$/.test(part) ? rows : undefined,
    };
  });
  return cache.store(tokensOf(text), segments, { depth });
}

const served = async (cache, text: string, depth = 1) => (await cache.lookup(tokensOf(text), depth)).length;

describe("keys and values", () => {
  it("serve up to the very token at which a sequence parts", async () => {
    const cache = await open();
    await store(cache, "abc|def|ghi");
    const { spans, length } = await cache.lookup(tokensOf("abcdeXY"));
    expect(length).toBe(5);
    expect(spans.map(({ start, end, whole }) => [start, end, whole])).toEqual([
      [0, 3, true],
      [3, 5, false],
    ]);
    expect(cache.stats).toMatchObject({ lookups: 1, hits: 1, tokensAsked: 7, tokensServed: 5, entries: 3 });
  });

  it("are never used after another beginning", async () => {
    const cache = await open();
    await store(cache, "abc|def");
    await store(cache, "xyz");
    expect([await served(cache, "xyzdef"), await served(cache, "def")]).toEqual([3, 0]);
  });

  it("can be continued from the end of a span", async () => {
    const cache = await open();
    await store(cache, "abc");
    await cache.store(tokensOf("abcde"), [{ end: 5, rows: ["abcd", "abcde"], bytes: 9 }], { start: 3 });
    expect(await served(cache, "abcde")).toBe(5);
  });
});

describe("recurrent state", () => {
  it("serves up to the last snapshot, and says where one is wanted", async () => {
    const cache = await open({ recurrent: true });
    await store(cache, "ab|c*de|fg*");
    expect(await cache.lookup(tokensOf("abcdefX"))).toMatchObject({ length: 3, shared: 6 });
    expect(await served(cache, "abcdefgh")).toBe(7);
  });

  it("serves up to any token of the replays that follow a snapshot, from disk too", async () => {
    const options = { recurrent: true, disk: { folder: newFolder(), maxBytes: 1e9 } };
    await store(await open(options), "ab*CD|EF|g|HI|");
    const cache = await open(options);
    const { spans } = await cache.lookup(tokensOf("abCDEx"));
    expect(spans.map(({ end, replay }) => [end, replay?.[0]])).toEqual([
      [2, undefined],
      [4, "abC"],
      [5, "abCDE"],
    ]);
    expect(await served(cache, "abCDEFgHI")).toBe(6);
  });

  it("gets shallower only at a snapshot", async () => {
    const cache = await open({ recurrent: true });
    await store(cache, "ab|cd*", { depth: 16 });
    await store(cache, "ab|xy*", { depth: 8 });
    expect((await cache.lookup(tokensOf("abxy"), 16)).spans.map(({ depth }) => depth)).toEqual([8, 8]);
  });
});

it("lets a deep entry serve a shallow call, and offers a shallow one to be extended", async () => {
  const cache = await open();
  await store(cache, "abc", { depth: 16 });
  await store(cache, "abc|def", { depth: 8 });
  const depths = async (depth: number) =>
    (await cache.lookup(tokensOf("abcdef"), depth)).spans.map((span) => span.depth);
  expect([await depths(4), await depths(12), await depths(16)]).toEqual([
    [4, 4],
    [12, 8],
    [16, 8],
  ]);
});

describe("eviction", () => {
  const survivors = async (cache, ...texts: string[]) =>
    (await Promise.all(texts.map((text) => served(cache, text)))).map(Boolean);

  it("drops what saves the least compute per byte", async () => {
    const cache = await open({ maxBytes: 30_000 });
    await store(cache, "deep", { depth: 16, bytes: 10_000 });
    await store(cache, "thin", { depth: 8, bytes: 10_000 });
    await store(cache, "also", { depth: 12, bytes: 10_000 });
    expect(await survivors(cache, "deep", "thin", "also")).toEqual([true, false, true]);
  });

  it("keeps what is hit, but not for ever", async () => {
    const cache = await open({ maxBytes: 25_000 });
    await store(cache, "used", { bytes: 10_000 });
    for (const text of ["1111", "2222", "3333"]) {
      await store(cache, text, { bytes: 10_000 });
      await served(cache, "used");
    }
    expect(await survivors(cache, "used")).toEqual([true]);
    for (let i = 100; i < 130; i++) await store(cache, `${i}.`, { bytes: 10_000 });
    expect(await survivors(cache, "used")).toEqual([false]);
  });

  it("loses nothing of a job that fits, however much an earlier job's entries were hit", async () => {
    const cache = await open({ maxBytes: 110_000 });
    const job = (letter: string) => Array.from({ length: 10 }, (_, i) => `${letter}${i}`);
    for (const text of job("a")) {
      await store(cache, text, { bytes: 10_000 });
      for (let i = 0; i < 20; i++) await served(cache, text);
    }
    for (const text of job("b")) await store(cache, text, { bytes: 10_000 });
    expect(await Promise.all(job("b").map((text) => served(cache, text)))).toEqual(Array(10).fill(2));
  });

  it("drops the end of a sequence before its start", async () => {
    const cache = await open({ maxBytes: 25_000 });
    await store(cache, "a|bbbb|cccccccc", { bytes: 10_000 });
    expect(await served(cache, "abbbbcccccccc")).toBe(5);
  });
});

describe("the disk tier", () => {
  const onDisk = (folder: string, options = {}, disk = {}) =>
    open({ disk: { folder, maxBytes: 1e9, ...disk }, ...options });

  it("serves a later cache of the same model and secret only", async () => {
    const folder = newFolder();
    await store(await onDisk(folder), "abc|def");
    expect(await served(await onDisk(folder, { model: "other" }), "abcdef")).toBe(0);
    expect(await served(await onDisk(folder), "abcdef")).toBe(6);
    expect(await served(await onDisk(folder, {}, { secret: "mine" }), "abcdef")).toBe(0);
  });

  it("stays within its budget, newest kept, and leaves other files alone", async () => {
    const folder = newFolder();
    writeFileSync(join(folder, "notes.txt"), "mine");
    for (let i = 0; i < 10; i++) await store(await onDisk(folder, {}, { maxBytes: 5000 }), `${i}..`);
    expect(readdirSync(folder).sort()).toEqual([...Array(3).fill(expect.stringMatching(/hspc$/)), "notes.txt"]);
    expect(await served(await onDisk(folder), "9..")).toBe(3);
  });

  it("treats a file with any byte changed, or cut anywhere, as a miss", async () => {
    const property = fc.asyncProperty(fc.nat(), fc.boolean(), fc.boolean(), async (at, cut, whileOpen) => {
      const folder = newFolder();
      const first = await onDisk(folder, { maxBytes: 0 });
      await store(first, "abc");
      const file = join(folder, readdirSync(folder)[0]);
      const bytes = readFileSync(file);
      bytes[at % statSync(file).size] ^= 1;
      writeFileSync(file, cut ? bytes.subarray(0, at % bytes.length) : bytes);
      expect(await served(whileOpen ? first : await onDisk(folder), "abc")).toBe(0);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("works from memory when the folder cannot be written", async () => {
    const cache = await onDisk(join(import.meta.filename, "below-a-file"));
    await store(cache, "abc");
    expect([await served(cache, "abc"), cache.stats.diskBytes]).toEqual([3, 0]);
  });
});

it("only ever gives back the right state, within its budget, whatever was stored", async () => {
  const marked = fc.string({ unit: fc.constantFrom("a", "b", "a|", "b|", "a*"), minLength: 1, maxLength: 8 });
  const calls = fc.array(fc.tuple(marked, fc.constantFrom(1, 2, 3), fc.boolean()), { maxLength: 40, size: "max" });
  const property = fc.asyncProperty(
    calls,
    fc.boolean(),
    fc.constantFrom(0, 8000, 1e9),
    async (calls, recurrent, maxBytes) => {
      const cache = await open({ recurrent, maxBytes });
      for (const [input, depth, storing] of calls) {
        if (storing) await store(cache, input, { depth });
        const text = input.replace(/[|*]/g, "");
        const { spans, length } = await cache.lookup(tokensOf(text), depth);
        const rows = spans.flatMap(({ start, end, rows }) => rows.slice(0, end - start));
        expect(rows).toEqual([...text.slice(0, length)].map((_, i) => text.slice(0, i + 1)));
        for (const [i, span] of spans.entries()) {
          if (recurrent && span.depth > (spans[i + 1]?.depth ?? 0)) expect(span.snapshot).toBe(text.slice(0, span.end));
        }
        if (storing && !recurrent && maxBytes === 1e9) expect(length).toBe(text.length);
        expect(cache.stats.memoryBytes).toBeLessThanOrEqual(maxBytes);
      }
    },
  );
  await fc.assert(property, { seed: 1 });
});

it("refuses senseless arguments", async () => {
  await expect(open({ maxBytes: undefined })).rejects.toMatchObject({ code: "invalid-argument" });
  await expect((await open()).store([1, 2], [{ end: 3, rows: [], bytes: 1 }])).rejects.toThrow(/ends at 3/);
  await expect((await open()).store([1], [{ end: 1, rows: [], bytes: Infinity }])).rejects.toThrow(/finite/);
  await expect((await open()).lookup([1], 0)).rejects.toThrow(/depth is 0/);
});

it("keeps a variant apart from plain state and from other variants, on disk too", async () => {
  const disk = { folder: newFolder(), maxBytes: 1e9 };
  const first = await open({ disk });
  await store(first, "ab");
  await first.store(tokensOf("abcd"), [{ end: 4, rows: ["rough"], bytes: 1 }], { variant: "bridged" });
  for (const cache of [first, await open({ disk })]) {
    const lengths = [undefined, "bridged", "other"].map((variant) => cache.lookup(tokensOf("abcd"), 1, variant));
    expect((await Promise.all(lengths)).map(({ length }) => length)).toEqual([2, 4, 0]);
  }
});
