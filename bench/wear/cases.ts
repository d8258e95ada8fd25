// Trees and edits whose size is the point.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Case {
  files: Record<string, string>;
  ops: object[];
  criteria?: object[];
}

export const range = (count: number): number[] => [...Array(count).keys()];

/** How a file declares its nth symbol, and what stands around them all. */
export const SHAPES = {
  "TypeScript functions": {
    path: "big.ts",
    head: "",
    tail: "",
    code: (n, value) => `export function f${n}(a) {\n  return a + ${value} + ${n};\n}\n`,
  },
  "TypeScript methods": {
    path: "big.ts",
    head: "export class Big {\n",
    tail: "}\n",
    code: (n, value) => `  f${n}(a: number) {\n    return a + ${value} + ${n};\n  }\n`,
  },
  "Python functions": {
    path: "big.py",
    head: "",
    tail: "",
    code: (n, value) => `def f${n}(amount):\n    return amount + ${value} + ${n}\n\n\n`,
  },
  "minified JavaScript": {
    path: "big.js",
    head: "",
    tail: "\n",
    code: (n, value) => `function f${n}(a){return a+${value}+${n}}`,
  },
} satisfies Record<string, { path: string; head: string; tail: string; code(n: number, value: number): string }>;

export type Shape = keyof typeof SHAPES;

/** A file of at least `bytes`, and a new declaration for each of `edits` symbols that are spread through it. */
export function symbolEdits(shape: Shape, bytes: number, edits: number): Case {
  const { path, head, tail, code } = SHAPES[shape];
  let [text, count] = [head, 0];
  while (text.length < bytes || count < edits) text += code(count++, 1);
  const ops = range(edits)
    .map((n) => Math.floor((n * count) / edits))
    .map((n) => ({ op: "replace", path, symbol: `f${n}`, new: code(n, 2) }));
  return { files: { [path]: text + tail }, ops };
}

const MODULES = {
  py: (n: number) => `def f${n}(a):\n    return a + 1\n`,
  go: (n: number) => `package a\n\nfunc F${n}(a int) int {\n\treturn a + 1\n}\n`,
  ts: (n: number) => `export function f${n}(a: number) {\n  return a + 1;\n}\n`,
};

/** One line changed in each of many small files. */
export function fileEdits(ending: keyof typeof MODULES, count: number): Case {
  const files = Object.fromEntries(range(count).map((n) => [`src/m${n}.${ending}`, MODULES[ending](n)]));
  return { files, ops: Object.keys(files).map((path) => ({ op: "replace", path, old: "+ 1", new: "+ 2" })) };
}

/** Writes a case under `scratch`, and gives its tree and the flags that name it to `validate` or `apply`. */
export function written(scratch: string, { files, ops, criteria = [] }: Case): { root: string; flags: string[] } {
  const folder = mkdtempSync(join(scratch, "case-"));
  const [root, contract, edit] = [join(folder, "tree"), join(folder, "contract.json"), join(folder, "edit.json")];
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  writeFileSync(contract, JSON.stringify({ goal: "Add two.", criteria }));
  writeFileSync(edit, JSON.stringify({ ops }));
  return { root, flags: ["--repo", root, "--contract", contract, "--edit", edit] };
}

export function commitAll(root: string): void {
  const settings = ["user.name=bench", "user.email=bench@example.com"].flatMap((one) => ["-c", one]);
  for (const line of ["init -q", "add -A", "commit -qm start"])
    execFileSync("git", [...settings, ...line.split(" ")], { cwd: root });
}
