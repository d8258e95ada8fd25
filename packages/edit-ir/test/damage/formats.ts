// Each format twice: how a model writes a change in it, and its strict grammar, which shares no code with the readers.
import { type Change, type Hunk, hunksOf, linesOf, type Request, sidesOf } from "./change.js";

export interface Format {
  /** The language of its fence. */
  language: string;
  /** The parts between which prose may stand. */
  write(changes: Change[]): string[];
  /** The reply without what is only for show. */
  plain?(reply: string): string;
  /** One flawless part. */
  grammar: RegExp;
  /** What such a part asks for. `previous` is the file of the part before. */
  read(part: string[], previous: string): Request[];
}

const PATH = String.raw`[\w./@[\]()-]+`;
const sticky = (source: string): RegExp => new RegExp(source, "y");
const text = (rows: string[]): string => rows.map((row) => `${row}\n`).join("");
const requestsOf = (changes: Change[]): (Request & { old: string })[] =>
  changes.flatMap((change) => hunksOf(change).map(({ rows }) => ({ path: change.path, ...sidesOf(rows) })));

function readHunks(path: string, body: string): Request[] {
  return body.split(/^(?=@@)/m).map((hunk) => {
    const rows = hunk.split("\n").slice(0, -1);
    const [, start, count] = (rows[0]?.startsWith("@@") && /^@@ -(\d+)(,0)?/.exec(rows[0])) || [];
    const sides = sidesOf(rows.filter((row) => !row.startsWith("@@")));
    return { path, ...sides, ...(start && { line: Number(start) + Number(Boolean(count)) }) };
  });
}

const ROWS = String.raw`(?:(?:(?!--- (?:a/|/dev/null))[ +-].*|@@.*)\n|\n(?=[ +-]))`;

const diff = (header: (hunk: Hunk) => string, paint = (part: string): string => part): Format => ({
  language: "diff",
  write: (changes) =>
    changes.map((change) => {
      const { path, before } = change;
      const hunks = hunksOf(change).flatMap((hunk) => [header(hunk), ...hunk.rows]);
      return paint(text([`--- ${before === undefined ? "/dev/null" : `a/${path}`}`, `+++ b/${path}`, ...hunks]));
    }),
  grammar: sticky(String.raw`--- (?:a/${PATH}|/dev/null)\n\+\+\+ b/(${PATH})\n(@@.*\n${ROWS}+)`),
  read: ([, path = "", body = ""]) => readHunks(path, body),
});

const COLOURS: Record<string, number> = { "-": 31, "+": 32, "@": 36 };
const coloured = (part: string): string =>
  part.replace(/^[-+@].*/gm, (row) => `\x1b[${COLOURS[row[0] as string]}m${row}\x1b[m`);

const uncoloured = (reply: string): string =>
  [...Object.values(COLOURS), ""].reduce((all: string, code) => all.replaceAll(`\x1b[${code}m`, ""), reply);

function blocks(opening: string, closing: string): Format {
  const [start, end] = [opening, closing].map((marker) => marker.replaceAll("+", "\\+"));
  const side = String.raw`((?:(?!(?:${start}|=======|${end})\n).*\n)*)`;
  return {
    language: "",
    write: (changes) =>
      requestsOf(changes).map(({ path, old, fresh }) => `${path}\n${opening}\n${old}=======\n${fresh}${closing}\n`),
    grammar: sticky(String.raw`(?:(${PATH})\n(?:[^\n]*[^\n;{}]\n|\n)??)?${start}\n${side}=======\n${side}${end}\n`),
    read: ([, path, old = "", fresh = ""], previous) => [{ path: path ?? previous, old: old.trim() && old, fresh }],
  };
}

const applyPatch: Format = {
  language: "",
  write: (changes) => {
    const files = changes.flatMap((change) => {
      const isNew = change.before === undefined;
      const hunks = hunksOf(change).flatMap(({ rows }) => (isNew ? rows : ["@@", ...rows]));
      return [`*** ${isNew ? "Add" : "Update"} File: ${change.path}`, ...hunks];
    });
    return [text(["*** Begin Patch", ...files, "*** End Patch"])];
  },
  grammar: sticky(String.raw`\*\*\* Begin Patch\n((?:\*\*\* \w+ File: ${PATH}\n${ROWS}*)+)\*\*\* End Patch\n`),
  read: ([, files = ""]) =>
    files.split(/^(?=\*\*\* )/m).flatMap((file) => {
      const [header = "", ...rows] = linesOf(file);
      return readHunks(header.trim().split(" ").at(-1) as string, rows.join(""));
    }),
};

type Fields = Record<string, string | undefined>;

const json = (write: (changes: Change[]) => object[], read: (value: Fields) => Request[]): Format => ({
  language: "json",
  write: (changes) => write(changes).map((value) => `${JSON.stringify(value, null, 2)}\n`),
  grammar: sticky(String.raw`\{\n(?: .*\n)+\}\n`),
  read: ([part = ""]) => {
    try {
      return read(JSON.parse(part));
    } catch {
      return [];
    }
  },
});

const editIr = json(
  (changes) => {
    const ops = requestsOf(changes).map(({ path, old, fresh }) =>
      old === "" ? { op: "create", path, content: fresh } : { op: "replace", path, old, new: fresh },
    );
    return [{ ops }];
  },
  ({ ops }) => Object(ops).map((op: Fields) => ({ path: op.path, old: op.old, fresh: op.new ?? op.content })),
);

/** A call's strings end where their last line's text does, unless they make a file or remove all their lines. */
const callsOf = (changes: Change[]): Fields[] =>
  requestsOf(changes).map(({ path, old, fresh }) => {
    const end = old === "" || fresh === "" ? undefined : -1;
    return { file_path: path, old_string: old.slice(0, end), new_string: fresh.slice(0, end) };
  });
const readCall = ({ file_path = "", old_string, new_string = "" }: Fields): Request[] => [
  { path: file_path, old: old_string, fresh: new_string },
];

const parameter = (key: string, value: string | undefined): string => `<parameter=${key}>\n${value}\n</parameter>\n`;
const xmlCall = (fields: Fields): string =>
  `<tool_call>\n<function=edit>\n${Object.entries(fields)
    .map(([key, value]) => parameter(key, value))
    .join("")}</function>\n</tool_call>\n`;
const VALUE = String.raw`((?:(?!\n</?parameter)[^])*?)\n?(?<=\n)</parameter>\n+`;

const xml: Format = {
  language: "xml",
  write: (changes) => callsOf(changes).map(xmlCall),
  grammar: sticky(
    `<tool_call>\n<function=edit>\n${parameter("file_path", `(${PATH})`)}+<parameter=old_string>\n${VALUE}<parameter=new_string>\n${VALUE}</function>\n(?:</tool_call>\n|$)`,
  ),
  read: ([, file_path, old_string, new_string]) => readCall({ file_path, old_string, new_string }),
};

const wholeFile: Format = {
  language: "",
  write: (changes) =>
    changes.map(({ path, after }) => {
      const fence = "`".repeat(Math.max(2, ...(after.match(/^`+/gm) ?? []).map(({ length }) => length)) + 1);
      return `${path}\n${fence}\n${after}${fence}\n`;
    }),
  grammar: sticky(String.raw`(${PATH})\n\n?(\x60{3,})\n((?:(?!\2\n).*\n)*)\2\n`),
  read: ([, path = "", , fresh = ""]) => [{ path, old: undefined, fresh }],
};

export const FORMATS: Record<string, Format> = {
  EditIR: editIr,
  diff: diff(({ header }) => header),
  "diff without numbers": diff(() => "@@ ... @@"),
  "coloured diff": { ...diff(({ header }) => header, coloured), plain: uncoloured },
  "Aider's blocks": blocks("<<<<<<< SEARCH", ">>>>>>> REPLACE"),
  "Cline's blocks": blocks("------- SEARCH", "+++++++ REPLACE"),
  apply_patch: applyPatch,
  "JSON call": json(callsOf, readCall),
  "XML call": xml,
  "whole file": wholeFile,
};
