/**
 * Turns the probes' records into lines of the project's sources, through source maps where code was compiled. It runs
 * beside the check, where nothing but Node is certain to be, and prints its result packed, since output is bounded.
 */
export const DIGEST = String.raw`
const { existsSync, readdirSync, readFileSync } = require("node:fs");
const { SourceMap } = require("node:module");
const { join, relative } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { brotliCompressSync, constants } = require("node:zlib");

const root = process.env.CAPE_ROOT;
const isOwn = (path) => !/^\.\.\/|(^|\/)node_modules\//.test(relative(root, path)) && existsSync(path);
const COMMENT = /^\s*(\/[/*]|\*)/;

// What an offset's line and column were before the script was compiled. Undefined if that cannot be known.
function originsOf({ path, map: address, startColumn }, source) {
  const script = pathToFileURL(path);
  const isInline = address?.startsWith("data:");
  const mapUrl = isInline || !address ? script : new URL(address, script);
  if (isInline || (address && existsSync(mapUrl))) {
    const payload = JSON.parse(isInline ? Buffer.from(address.split(",")[1], "base64") : readFileSync(mapUrl));
    const folder = new URL((payload.sourceRoot || ".").replace(/\/?$/, "/"), mapUrl);
    const sources = payload.sources.map((name) => {
      const url = new URL(name, folder);
      if (url.protocol === "file:" && isOwn(fileURLToPath(url))) return fileURLToPath(url);
      // A loader may name its one source from some other folder.
      return isInline && payload.sources.length === 1 ? path : "";
    });
    const map = new SourceMap({ ...payload, sources });
    if (isInline || sources.some(Boolean)) return (line, column) => {
      const entry = map.findEntry(line, line === 0 ? column + startColumn : column);
      const isExact = entry.generatedLine === line && (line === 0 || entry.generatedColumn === column);
      return isExact && entry.originalSource ? [entry.originalSource, entry.originalLine] : undefined;
    };
  }
  // A wrapper begins on the first line, and Node's own removal of types leaves everything where it was.
  const text = readFileSync(path, "utf8");
  const isInPlace =
    source.includes(text.trim().replace(/^#!.*/, "")) ||
    source.replace(/\n\n\/\/# sourceURL=.*$/, "").length === text.length;
  return isInPlace ? (line) => [path, line] : undefined;
}

// The script's words in order, each with the line of source that it comes from.
function wordsOf(script, source) {
  const originOf = originsOf(script, source);
  const [words, files] = [[], new Map()];
  let offset = 0;
  for (const [row, text] of originOf ? source.split("\n").entries() : []) {
    for (const { index } of COMMENT.test(text) ? [] : text.matchAll(/["'\x60]?[\w$]+/g)) {
      const [path, line] = originOf(row, index) ?? [];
      if (path && !files.has(path)) files.set(path, relative(root, path));
      if (path) words.push({ offset: offset + index, path: files.get(path), line: line + 1 });
    }
    offset += text.length + 1;
  }
  return words;
}

function firstFrom(words, offset) {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (words[middle].offset < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Ranges come before those inside them.
function countsOf(words, ranges) {
  const counts = new Uint32Array(words.length);
  for (const [start, end, count] of ranges) counts.fill(count, firstFrom(words, start), firstFrom(words, end));
  return counts;
}

// A line runs as often as its busiest word, which may be in a function on it.
function linesIn(words, counts) {
  const lines = {};
  for (let at = 0; at < words.length; at++) {
    if (counts[at] === 0) continue;
    const { path, line } = words[at];
    (lines[path] ??= {})[line] = Math.max(lines[path][line] ?? 0, counts[at]);
  }
  return lines;
}

const [scripts, counts, tests] = [new Map(), {}, new Map()];
function addToTest(test, lines) {
  if (!tests.has(test)) tests.set(test, {});
  for (const path in lines) for (const line in lines[path]) (tests.get(test)[path] ??= new Set()).add(Number(line));
}

function addToCounts(lines) {
  for (const path in lines) {
    for (const line in lines[path]) (counts[path] ??= {})[line] = (counts[path][line] ?? 0) + lines[path][line];
  }
}

for (const name of readdirSync(__dirname).filter((name) => name.endsWith(".jsonl"))) {
  for (const record of readFileSync(join(__dirname, name), "utf8").split("\n")) {
    // A record that was cut short, or a script whose file or map cannot be read, costs only itself.
    try {
      const { script, source, test, lines, ranges = [] } = JSON.parse(record);
      if (script && !scripts.has(script.id)) {
        const words = wordsOf(script, source);
        scripts.set(script.id, { words, totals: new Uint32Array(words.length) });
      }
      if (lines) addToTest(test ?? "", lines);
      if (lines) addToCounts(lines);
      for (const [id, own] of ranges.filter(([id]) => scripts.has(id))) {
        const { words, totals } = scripts.get(id);
        const run = countsOf(words, own);
        for (let at = 0; at < run.length; at++) totals[at] += run[at];
        addToTest(test ?? "", linesIn(words, run));
      }
    } catch {}
  }
}
for (const { words, totals } of scripts.values()) addToCounts(linesIn(words, totals));
const named = [...tests].map(([test, lines]) => [test.split("\x1f")[0], lines]);
const text = JSON.stringify({ counts, tests: named }, (_, value) => (value instanceof Set ? [...value] : value));
console.log(brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 3 } }).toString("base64"));
`;
