import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, it } from "vitest";

const SOURCE = join(import.meta.dirname, "../src");

const BASE = ["errors.ts", "events.ts", "model.ts", "proposer.ts", "source/"];
const PROPOSER = [...BASE, "transaction/", "locate/", "context/", "proposers/scratch.ts"];
/** What each folder may import besides itself. The files at the top put them together. */
const MAY_IMPORT = {
  "source/": [],
  "transaction/": BASE,
  "locate/": BASE,
  "context/": [...BASE, "locate/", "transaction/repair.ts"],
  "proposers/scratch.ts": BASE,
  "proposers/agent/": PROPOSER.filter((each) => each !== "locate/").concat("locate/clues.ts"),
  "proposers/search/": PROPOSER,
  "compare/": [...BASE, "run.ts", "result.ts"],
  "receipts/": BASE,
  "trace/": BASE,
};

const imports = new Map(
  readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
    .map((path) => {
      const specifiers = readFileSync(join(SOURCE, path), "utf8").matchAll(/(?:from |import\()"(\.[^"]*)\.js"/g);
      return [path, [...specifiers].map(([, specifier]) => `${posix.join(posix.dirname(path), specifier)}.ts`)];
    }),
);

it("has a row for every folder", () => {
  const nested = [...imports.keys()].filter((path) => path.includes("/"));
  expect(nested.filter((path) => !Object.keys(MAY_IMPORT).some((folder) => path.startsWith(folder)))).toEqual([]);
});

it.each(Object.entries(MAY_IMPORT))("%s imports only what lies below it", (folder, allowed) => {
  const used = [...imports].filter(([path]) => path.startsWith(folder)).flatMap(([, paths]) => paths);
  expect(used.length + allowed.length).toBeGreaterThan(0);
  expect(used.filter((path) => ![folder, ...allowed].some((start) => path.startsWith(start)))).toEqual([]);
});

it("has no circle of imports, not even of types", () => {
  const cleared = new Set();
  const circleFrom = (path, trail) => {
    if (trail.includes(path)) return [...trail.slice(trail.indexOf(path)), path];
    for (const next of cleared.has(path) ? [] : imports.get(path)) {
      const circle = circleFrom(next, [...trail, path]);
      if (circle) return circle;
    }
    cleared.add(path);
  };
  expect([...imports.keys()].map((path) => circleFrom(path, [])).find(Boolean)).toBeUndefined();
});
